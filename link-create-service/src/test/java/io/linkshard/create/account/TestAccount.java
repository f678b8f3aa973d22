package io.linkshard.create.account;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.user.NewUser;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.web.Client;

/** A new user in the {@link TestDatabase}, signed in to their own workspace. */
public record TestAccount(String username, Caller caller) {
    public static final Client CLIENT = new Client("192.0.2.0", "program");
    public static final String PASSWORD = "correct horse battery";
    public static final Caller ADMIN = new Caller(1, 1, Role.OWNER, true, null, CLIENT);

    public static TestAccount create() {
        String username = "user" + TestDatabase.newId();
        Users.Created user =
                TestDatabase.bean(Users.class).create(ADMIN, Input.of(new NewUser(username, PASSWORD, null)));
        return new TestAccount(username, new Caller(user.id(), user.workspaceId(), Role.OWNER, false, null, CLIENT));
    }

    /** Shares no limit with other tests. */
    public static Client newClient() {
        return new Client("network " + TestDatabase.newId(), "program");
    }

    public long userId() {
        return caller.userId();
    }

    public long workspaceId() {
        return caller.workspaceId();
    }

    /** Returns this user as a caller in the other's workspace. */
    public Caller join(TestAccount owner, Role role) {
        TestDatabase.bean(Members.class).add(owner.caller(), Input.of(new NewMember(username, role)));
        return new Caller(userId(), owner.workspaceId(), role, false, null, CLIENT);
    }
}
