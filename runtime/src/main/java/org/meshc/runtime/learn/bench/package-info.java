/** A free-space bench as the hidden layer. */
@NullMarked
package org.meshc.runtime.learn.bench;

import org.jspecify.annotations.NullMarked;
