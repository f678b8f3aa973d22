package io.linkshard.create.shortdomain;

/** What ignoring case needs from a domain's links. */
public interface CaseIndex {

    /**
     * Lets each of the domain's links be found in any case. It is safe to repeat, and changes nothing for visitors
     * while the domain minds case.
     *
     * @throws io.linkshard.create.platform.problem.ApiException naming the codes that differ only in case
     */
    void build(int domainId);
}
