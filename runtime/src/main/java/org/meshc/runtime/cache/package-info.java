/** Results that outlast the process which computed them, found again by the content of their problem. */
@NullMarked
package org.meshc.runtime.cache;

import org.jspecify.annotations.NullMarked;
