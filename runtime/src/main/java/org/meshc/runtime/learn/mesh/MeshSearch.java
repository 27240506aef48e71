package org.meshc.runtime.learn.mesh;

import java.util.function.Predicate;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Optimizer;

/** A method that searches over the phases of a mesh's random region and the gains of its phase encoders, in every frame. */
public sealed interface MeshSearch permits Evolution, GradientDescent {
    /** What is minimised. */
    enum Cost {
        /** The generalised cross-validation error over the training and validation rows together. */
        GCV,
        /** The error on the validation rows, with near ties going to the smaller weights. */
        VALIDATION
    }

    Cost cost();

    /** The search on this mesh. The winner is an allowed circuit if the first candidate is. */
    Optimizer on(MeshOptics mesh, Predicate<Circuit> allowed);
}
