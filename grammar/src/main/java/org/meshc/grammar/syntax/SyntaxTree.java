package org.meshc.grammar.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.meshc.grammar.source.Source;

/** A parsed file. What could not be parsed is there as {@link Statement.Broken}. */
public record SyntaxTree(Source source, List<Statement> statements) {
    /** The top-level statements of one kind. */
    public <T extends Statement> List<T> all(Class<T> kind) {
        return statements.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The comment on the lines directly above a statement, as one paragraph. */
    public String commentAbove(Statement statement) {
        Deque<String> lines = new ArrayDeque<>();
        for (int line = statement.span().line() - 1;
                line > 0 && source.line(line).text().strip().startsWith("#");
                line--) {
            lines.addFirst(source.line(line).text().strip().substring(1).strip());
        }
        return String.join(" ", lines);
    }
}
