/** The engine as the child process of the Python package. */
@NullMarked
package org.meshc.cli.serve;

import org.jspecify.annotations.NullMarked;
