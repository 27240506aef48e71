/** The saved model: all that predicting and exporting need, with no source. */
@NullMarked
package org.meshc.runtime.modelfile;

import org.jspecify.annotations.NullMarked;
