/** The differentiable steps that optics are made of. */
@NullMarked
package org.meshc.runtime.layer;

import org.jspecify.annotations.NullMarked;
