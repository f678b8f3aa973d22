package io.linkshard.create.console.i18n;

/** One option of a select. */
public record SelectOption(String value, String label) {}
