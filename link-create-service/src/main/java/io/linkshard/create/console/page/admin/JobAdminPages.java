package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.admin.JobAdmin;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Background jobs, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/jobs")
class JobAdminPages {
    private static final String JOBS = "/console/admin/jobs";

    private final JobAdmin jobs;

    JobAdminPages(JobAdmin jobs) {
        this.jobs = jobs;
    }

    @GetMapping
    String list(Caller caller, Model model) {
        model.addAttribute("page", jobs.list(caller, Keyset.FIRST));
        return "admin/jobs";
    }

    @PostMapping
    String runJob(Caller caller, @RequestParam String name, Submission submission) {
        return submission.attempt(JOBS, "jobs.requested", () -> jobs.runNow(caller, name));
    }
}
