package io.linkshard.create.account.user;

import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;

/** What a user gives to change their second factor: their password and a code. */
public record SecondFactorProof(
        @NotNull @CodePointLength(max = 1000) String currentPassword,
        @NotNull @CodePointLength(max = 100) String otp) {
    @Override
    public String toString() {
        return "SecondFactorProof";
    }
}
