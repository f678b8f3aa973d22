package io.linkshard.local.server;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A database on a MySQL server, and an account that may do anything there. */
public record MySqlAddress(String host, int port, String username, String password, String database) {
    public MySqlAddress withDatabase(String other) {
        return new MySqlAddress(host, port, username, password, other);
    }

    /** Without TLS: the server is on this machine. */
    public String url() {
        return "jdbc:mysql://" + host + ":" + port + "/" + database + "?sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url() + "&connectTimeout=5000&socketTimeout=120000", username, password);
    }
}
