/** Small general types that the JDK lacks. */
@NullMarked
package org.meshc.runtime.util;

import org.jspecify.annotations.NullMarked;
