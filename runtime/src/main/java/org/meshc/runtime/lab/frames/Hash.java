package org.meshc.runtime.lab.frames;

import java.util.HexFormat;
import org.meshc.runtime.math.Seed;

/** A short name for some numbers, which changes if any of them does. */
public final class Hash {
    /** Values are rounded to this, so that the last bits of a platform's arithmetic do not count. */
    private static final double RESOLUTION = 1e-6;

    private static final long DIGITS = (1L << 48) - 1;

    private Hash() {}

    /** Folds the values into a key. */
    public static Seed fold(Seed key, double... values) {
        Seed folded = key;
        for (double value : values) {
            folded = folded.split(Math.round(value / RESOLUTION));
        }
        return folded;
    }

    /** It starts with a letter, so that no spreadsheet takes it for a number. */
    public static String text(Seed key) {
        return "h" + HexFormat.of().toHexDigits(key.key() & DIGITS).substring(4);
    }

    public static String of(double... values) {
        return text(fold(new Seed(0), values));
    }
}
