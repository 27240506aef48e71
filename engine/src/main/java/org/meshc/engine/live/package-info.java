/** The work behind queries: arrays in and arrays out, with no output folder. */
@NullMarked
package org.meshc.engine.live;

import org.jspecify.annotations.NullMarked;
