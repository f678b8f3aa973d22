package io.linkshard.bench;

/** One benchmark. {@code bin/bench cold-links} runs the class {@code ColdLinksScenario} of this package. */
interface Scenario {
    /** Prints its figures, and throws if an answer was wrong or a click was lost. A missed target is no failure. */
    void run(Bench bench) throws Exception;
}
