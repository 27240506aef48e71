package org.meshc.report.drawing;

/**
 * The room that text takes in a figure, by the proportions of Helvetica and Arial. Whoever opens the SVG draws the
 * letters, perhaps in a wider font, so each label also states the width that it must keep to.
 */
public final class TextMetrics {
    public static final String FAMILIES = "Helvetica, Arial, sans-serif";

    /** Thousandths of an em, for the letters from the space to the tilde. */
    private static final int[] ASCII = {
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667,
        556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556,
        556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722,
        500, 500, 500, 334, 260, 334, 584
    };

    /** Ideographs, syllables and pictures start here, and fill a square. */
    private static final int FIRST_SQUARE = 0x2e80;

    private TextMetrics() {}

    public static double width(String text, int size) {
        return size * text.codePoints().map(TextMetrics::advance).sum() / 1000.0;
    }

    private static int advance(int letter) {
        if (letter >= ' ' && letter <= '~') {
            return ASCII[letter - ' '];
        }
        return switch (Character.getType(letter)) {
            case Character.NON_SPACING_MARK, Character.FORMAT -> 0;
            case Character.UPPERCASE_LETTER -> 700;
            default -> letter >= FIRST_SQUARE || letter == '…' || letter == '→' ? 1000 : 556;
        };
    }
}
