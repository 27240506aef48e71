package org.meshc.runtime.task;

import java.util.Locale;

/**
 * The memory that a large job may plan with, on the heap and off it together. The limit is the JVM's largest heap,
 * which the launcher sets to most of the machine's memory.
 */
public final class Memory {
    /** Left for the young generation and for what no plan counts. */
    private static final double USABLE_SHARE = 0.85;

    private Memory() {}

    /** The bytes that are free. Garbage is collected first, but only if they would fall short of {@code wanted}. */
    public static long available(long wanted) {
        if (free() < wanted) {
            System.gc();
        }
        return free();
    }

    /** A size such as {@code 1.6 GB}. */
    public static String describe(long bytes) {
        return bytes < 1e9 ? (long) Math.ceil(bytes / 1e6) + " MB" : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }

    private static long free() {
        Runtime jvm = Runtime.getRuntime();
        return Math.max(0, (long) (USABLE_SHARE * jvm.maxMemory()) - (jvm.totalMemory() - jvm.freeMemory()));
    }
}
