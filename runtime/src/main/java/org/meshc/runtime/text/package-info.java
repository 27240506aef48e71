/** Wording that messages share. */
@NullMarked
package org.meshc.runtime.text;

import org.jspecify.annotations.NullMarked;
