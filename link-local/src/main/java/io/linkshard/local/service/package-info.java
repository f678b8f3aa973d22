/** The create and redirect services as processes, and the settings that connect them. */
@NullMarked
package io.linkshard.local.service;

import org.jspecify.annotations.NullMarked;
