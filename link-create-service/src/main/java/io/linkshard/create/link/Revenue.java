package io.linkshard.create.link;

import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;

/** A sum of money. Sums in different currencies are never added together. */
public record Revenue(
        @Schema(description = "An ISO 4217 code", example = "EUR")
        String currency,

        @Schema(description = "An exact decimal number", example = "49.90")
        String amount) {

    /** With the currency's usual decimal places, or more where the amount has them. */
    public static Revenue of(String currency, BigDecimal amount) {
        BigDecimal exact = amount.stripTrailingZeros();
        int usual = Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
        return new Revenue(
                currency,
                exact.setScale(Math.max(usual, exact.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString());
    }
}
