package org.meshc.report.page;

import java.util.List;

/** Blocks under a heading, which may be empty. A section with no blocks is left out. */
record Section(String title, List<PageBlock> blocks) {
    static final Section NONE = new Section("", List.of());

    Section {
        blocks = blocks.stream().filter(block -> !block.isEmpty()).toList();
    }
}
