/**
 * Holds today's code to what each release promised and stored. {@code bin/make-fixture} pins a release in {@code
 * src/test/resources/releases}.
 */
package io.linkshard.system.release;
