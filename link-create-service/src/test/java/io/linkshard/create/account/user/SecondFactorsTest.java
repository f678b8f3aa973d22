package io.linkshard.create.account.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class SecondFactorsTest {
    private final SecondFactors factors = TestDatabase.bean(SecondFactors.class);
    private final SignIns signIns = TestDatabase.bean(SignIns.class);
    private final TestAccount ann = TestAccount.create();
    private final String secret = Totp.newSecret();
    private long step;

    @Test
    void turningItOnTakesThePasswordAndACodeAndEndsOtherSignIns() {
        SignIn before = signIn("");
        assertThatThrownBy(() -> factors.enable(ann.caller(), secret, proof("wrong")))
                .hasMessageStartingWith("otp is wrong");
        assertThatThrownBy(() -> factors.enable(
                        ann.caller(), secret, Input.of(new SecondFactorProof("a guess", Totp.code(secret, step)))))
                .hasMessage("currentPassword is wrong");

        SignIn after = enable().signIn();

        assertThat(signIns.caller(before, null, TestAccount.CLIENT)).isEmpty();
        assertThat(signIns.caller(after, null, TestAccount.CLIENT)).isPresent();
        assertThatThrownBy(() -> signIn("")).hasMessageContaining("also needs a code");
    }

    @Test
    void everyCodeWorksOnce() {
        List<String> recovery = enable().recoveryCodes();
        assertThatThrownBy(() -> signIn(Totp.code(secret, step))).hasMessageStartingWith("The code is wrong");
        for (String code : List.of(
                Totp.code(secret, step + 1),
                recovery.get(0).toUpperCase(Locale.ROOT).replace('-', ' '))) {
            assertThat(signIn(code).userId()).isEqualTo(ann.userId());
            assertThatThrownBy(() -> signIn(code)).hasMessageStartingWith("The code is wrong");
        }
        assertThat(factors.recoveryCodesLeft(ann.caller())).isEqualTo(9);

        List<String> renewed = factors.renewRecoveryCodes(ann.caller(), proof(recovery.get(1)));
        assertThatThrownBy(() -> signIn(recovery.get(2))).hasMessageStartingWith("The code is wrong");
        factors.disable(ann.caller(), proof(renewed.get(0)));
        assertThat(signIn("").userId()).isEqualTo(ann.userId());
    }

    @Test
    void guessesAreLimitedWhicheverNetworkTheyComeFrom() {
        SecondFactors.Enabled enabled = enable();
        for (int i = 0; i < 10; i++) {
            assertThatThrownBy(() -> signIns.checkCode(enabled.signIn(), "guess", TestAccount.newClient()))
                    .hasMessageStartingWith("The code is wrong");
        }
        assertThatThrownBy(() -> signIn(enabled.recoveryCodes().get(0)))
                .hasMessageStartingWith("The limit of 10 wrong codes");
    }

    @Test
    void onlyAnAdministratorOrTheOperatorRemovesItWithoutACode() {
        enable();
        assertThatThrownBy(() -> factors.reset(ann.caller(), ann.username()))
                .hasMessageStartingWith("Only an administrator");

        TestDatabase.bean(ResetSecondFactorCommand.class).run(List.of(ann.username()));

        assertThat(signIn("").userId()).isEqualTo(ann.userId());
        assertThat(factors.recoveryCodesLeft(ann.caller())).isZero();
    }

    private SecondFactors.Enabled enable() {
        step = Instant.now().getEpochSecond() / 30;
        return factors.enable(ann.caller(), secret, proof(Totp.code(secret, step)));
    }

    private SignIn signIn(String otp) {
        return signIns.signIn(ann.username(), TestAccount.PASSWORD, otp, TestAccount.newClient());
    }

    private static Input<SecondFactorProof> proof(String otp) {
        return Input.of(new SecondFactorProof(TestAccount.PASSWORD, otp));
    }
}
