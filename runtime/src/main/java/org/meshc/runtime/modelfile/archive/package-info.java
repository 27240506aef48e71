/** Named arrays and text, which is what a saved model is made of. */
@NullMarked
package org.meshc.runtime.modelfile.archive;

import org.jspecify.annotations.NullMarked;
