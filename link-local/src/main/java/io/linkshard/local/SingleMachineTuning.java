package io.linkshard.local;

import com.sun.management.OperatingSystemMXBean;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.service.Service;
import java.lang.management.ManagementFactory;

/** How the processes of a whole stack divide one machine. */
public final class SingleMachineTuning {
    private static final long LEAST_POOL_MEGABYTES = 256;
    private static final long MOST_POOL_MEGABYTES = 8192;
    private static final int FEW_CORES = 4;

    private SingleMachineTuning() {}

    /** Visitors come first when the processor is short, since clicks can wait in Kafka and they cannot. */
    public static void fit(MySqlServer mysql) {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
        long pool = Math.max(LEAST_POOL_MEGABYTES, Math.min(MOST_POOL_MEGABYTES, memory / 8));
        mysql.options(
                "--innodb-buffer-pool-size=" + pool + "M",
                "--loose-innodb-redo-log-capacity=" + Math.min(1024, pool / 2) + "M");
        if (Runtime.getRuntime().availableProcessors() <= FEW_CORES) {
            // A thread that spins, or hands its commit to another, holds a core that someone is waiting for.
            mysql.options(
                    "--loose-innodb-sync-spin-loops=0",
                    "--loose-innodb-log-writer-threads=OFF",
                    "--loose-innodb-log-spin-cpu-abs-lwm=4000");
        }
        mysql.lowerPriority();
    }

    public static void fit(Service create, Service redirect) {
        create.lowerPriority();
        // A heap that may shrink ends up so tight that the collector marks it without pause.
        redirect.jvmOptions("-Xms" + Service.Kind.REDIRECT.heapMegabytes() + "m");
    }
}
