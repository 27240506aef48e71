/** The readings of the optics for each data row, and how they are stored and scaled. */
@NullMarked
package org.meshc.runtime.learn.readings;

import org.jspecify.annotations.NullMarked;
