/** How a circuit shows rows of data: its frames, its encoders and its detectors. */
@NullMarked
package org.meshc.runtime.mesh;

import org.jspecify.annotations.NullMarked;
