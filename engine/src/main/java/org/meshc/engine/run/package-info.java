/** One running request, its observer and its illustrator. */
@NullMarked
package org.meshc.engine.run;

import org.jspecify.annotations.NullMarked;
