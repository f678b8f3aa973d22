package io.linkshard.create.platform.mysql;

/** Work done at every start, after the migrations and before readiness, by one instance at a time. */
public interface StartupTask {
    void run();
}
