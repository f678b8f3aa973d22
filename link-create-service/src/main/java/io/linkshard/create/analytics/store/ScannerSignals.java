package io.linkshard.create.analytics.store;

/**
 * What the scanner check needs to know of a click, besides what the click log keeps.
 *
 * @param agent a hash of the User-Agent and the language
 * @param bare whether it has a browser's name, without the headers that browsers send
 * @param inDoubt whether something already speaks against it, so that webhooks should wait for the verdict
 */
public record ScannerSignals(int agent, boolean bare, boolean inDoubt) {}
