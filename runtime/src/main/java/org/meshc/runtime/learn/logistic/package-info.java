/** Multinomial logistic regression. */
@NullMarked
package org.meshc.runtime.learn.logistic;

import org.jspecify.annotations.NullMarked;
