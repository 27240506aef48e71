package org.meshc.report.chart;

import java.awt.Color;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The colours of charts, on white paper and in the dark. A chart holds only the first. */
public enum Ink {
    BLUE(0x1668b8, 0x5eaaf2),
    ORANGE(0xd9620f, 0xf59a4e),
    GREEN(0x0c8f6b, 0x3fc9a0),
    PURPLE(0xa04fb5, 0xcf8fe0),
    GOLD(0xb08900, 0xdcc04a),
    SKY(0x3aa6d6, 0x9adcf7),
    ROSE(0xd1426f, 0xf27da1),
    BROWN(0x86603f, 0xc09a76),
    GREY(0x7a8291, 0x8b93a3),
    TEXT(0x1f2430, 0xe8eaf0),
    GRID(0xe6e8ed, 0x2a2f3a),
    PAPER(0xffffff, 0x14171d);

    /** How many series can be told apart. */
    public static final int SERIES = 8;

    private final int rgb;
    private final int dark;

    Ink(int rgb, int dark) {
        this.dark = dark;
        this.rgb = rgb;
    }

    public static Ink ofSeries(int index) {
        return values()[index % SERIES];
    }

    public static Ink ofBaseline(int index) {
        List<Ink> inks = List.of(GREY, GREEN, PURPLE, GOLD);
        return inks.get(index % inks.size());
    }

    /** The rules by which a page swaps its charts' colours in the dark. */
    public static String styleSheet() {
        return Arrays.stream(values())
                .flatMap(ink -> Stream.of("fill", "stroke")
                        .map(property -> ".meshc-chart [%1$s=\"%2$s\"] { %1$s: light-dark(%2$s, %3$s); }\n"
                                .formatted(property, ink.hex(), hex(ink.dark))))
                .collect(Collectors.joining());
    }

    public String hex() {
        return hex(rgb);
    }

    static String hex(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb, 6);
    }

    Color solid() {
        return new Color(rgb);
    }

    Color tint(double opacity) {
        return new Color((int) Math.round(255 * opacity) << 24 | rgb, true);
    }
}
