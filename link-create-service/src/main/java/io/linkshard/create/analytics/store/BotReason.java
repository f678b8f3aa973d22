package io.linkshard.create.analytics.store;

/** Why a visit counts as a bot's. */
public enum BotReason {
    USER_AGENT("userAgent"),
    PREFETCH("prefetch"),
    SCANNER("scanner"),
    MANUAL("manual");

    private final String label;

    BotReason(String label) {
        this.label = label;
    }

    /** As it is stored, and as the API shows it. */
    public String label() {
        return label;
    }

    /** The visit as a bot's, for this reason. A prefetch comes from a person's network, so the sums do not keep that. */
    public Visit applyTo(Visit visit, String network) {
        return visit.withKind(Visit.Kind.BOT)
                .with(Dimension.REASON, label)
                .with(
                        Dimension.BOT_NETWORK,
                        this == PREFETCH || network.isEmpty() ? "" : network + (network.contains(":") ? "/48" : "/24"));
    }

    /** The visit as a click. */
    static Visit removeFrom(Visit visit) {
        return visit.withKind(Visit.Kind.CLICK).with(Dimension.REASON, "").with(Dimension.BOT_NETWORK, "");
    }
}
