/** Ridge regression, with λ chosen by leave-one-out cross-validation. */
@NullMarked
package org.meshc.runtime.learn.ridge;

import org.jspecify.annotations.NullMarked;
