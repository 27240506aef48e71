package org.meshc.runtime.data.text;

import static org.meshc.runtime.io.InputException.cannotTrain;

import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Recipe;

/**
 * How texts become numbers: tf-idf, and then perhaps the Walsh–Hadamard transform.
 *
 * @param vocabulary how many of the commonest words to keep
 * @param sublinear whether a word that occurs n times in a text counts 1 + ln n, and not n
 * @param coefficients how many of the transform's coefficients to keep, or 0 for no transform
 */
public record TextEncoding(int vocabulary, boolean sublinear, int coefficients) implements Recipe {
    public static final int MAX_WORDS = 1 << 24;

    /** With the transform of the vocabulary padded to a power of two. */
    public TextEncoding withHadamard() {
        return new TextEncoding(vocabulary, sublinear, WalshHadamard.size(vocabulary));
    }

    /** Without the last coefficients, where there are more than this many. */
    public TextEncoding limitedTo(int modes) {
        return new TextEncoding(vocabulary, sublinear, Math.min(coefficients, modes));
    }

    /** The number of values for each text. */
    public int width() {
        return coefficients > 0 ? coefficients : vocabulary;
    }

    @Override
    public TfIdf fit(Samples samples, int[] training) {
        if (!(samples instanceof Texts texts)) {
            throw cannotTrain("`tfidf` encodes texts; read the data with `text`, or leave `encode` out");
        }
        return TfIdf.fit(this, texts, training);
    }
}
