package io.linkshard.create.platform.runtime;

/** The parts of the service that can be deployed alone. */
public enum ServiceRole {
    /** The public and internal APIs, the console, and the relay to Redis. */
    API,
    /** The click consumer. */
    ANALYTICS,
    /** Background work. */
    JOBS
}
