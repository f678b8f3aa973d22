/**
 * Links: the model and its rules here, and in the packages below how links are created, edited, stored, found and
 * copied to the caches.
 */
@NullMarked
package io.linkshard.create.link;

import org.jspecify.annotations.NullMarked;
