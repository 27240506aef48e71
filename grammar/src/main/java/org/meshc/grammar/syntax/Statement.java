package org.meshc.grammar.syntax;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression.Binding;
import org.meshc.grammar.syntax.Expression.Name;

/** One line of a file or a block, with any block that it opens. */
public sealed interface Statement {
    Span span();

    /** The expressions in the statement itself, outside any block. */
    default List<Expression> expressions() {
        return List.of();
    }

    /** The statements of the blocks that this one opens. */
    default List<Statement> body() {
        return List.of();
    }

    /** {@code use std.chips}, or {@code use "lab.mesh"} if the target is a file. */
    record Use(Name target, boolean isFile, Span span) implements Statement {}

    /** {@code param name = value} */
    record Param(Name name, Expression value, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(value);
        }
    }

    /** {@code let name = value} */
    record Let(Name name, Expression value, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(value);
        }
    }

    /** {@code let name(parameters) = result} */
    record Formula(Name name, List<Formal> parameters, Expression result, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return Stream.concat(Formal.fallbacks(parameters), Stream.of(result))
                    .toList();
        }
    }

    /** {@code component name(parameters) { … }}, or the same for a {@code chip}. */
    record Definition(boolean isChip, Name name, List<Formal> parameters, List<Statement> body, Span span)
            implements Statement {
        @Override
        public List<Expression> expressions() {
            return Formal.fallbacks(parameters).toList();
        }
    }

    /** {@code circuit name on chip { … }} */
    record CircuitBlock(Name name, @Nullable Expression chip, List<Binding> states, List<Statement> body, Span span)
            implements Statement {
        @Override
        public List<Expression> expressions() {
            return Stream.concat(Stream.ofNullable(chip), states.stream().map(Binding::values))
                    .toList();
        }
    }

    /** {@code bench name { … }} */
    record BenchBlock(Name name, List<Statement> body, Span span) implements Statement {}

    /** {@code train name for parameter in values, … { … }} */
    record TrainBlock(Name name, List<Binding> study, List<Statement> body, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return study.stream().map(Binding::values).toList();
        }
    }

    /** {@code fit name { … }} */
    record FitBlock(Name name, List<Statement> body, Span span) implements Statement {}

    /** {@code port name, name[width]} */
    record Ports(List<PortName> names, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return names.stream()
                    .flatMap(port -> Stream.ofNullable(port.width()))
                    .toList();
        }
    }

    /** {@code for name in values { … }} */
    record Loop(Binding binding, List<Statement> body, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(binding.values());
        }
    }

    /** {@code if condition { … } else { … }} */
    record Branch(Expression condition, List<Statement> then, List<Statement> otherwise, Span span)
            implements Statement {
        @Override
        public List<Statement> body() {
            return Stream.concat(then.stream(), otherwise.stream()).toList();
        }

        @Override
        public List<Expression> expressions() {
            return List.of(condition);
        }
    }

    /** {@code set target = state} */
    record Pin(Expression target, Expression state, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(target, state);
        }
    }

    /** {@code require condition} */
    record Require(Expression condition, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(condition);
        }
    }

    /** {@code target = value} */
    record Assignment(Expression target, Expression value, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return List.of(target, value);
        }

        /** What is left of {@code name[i][j]} without its indices. */
        public Expression root() {
            Expression root = target;
            while (root instanceof Expression.Index index) {
                root = index.target();
            }
            return root;
        }
    }

    /** {@code a -> b -> c}, or one expression alone. */
    record Connection(List<Expression> links, Span span) implements Statement {
        @Override
        public List<Expression> expressions() {
            return links;
        }
    }

    /** Text that did not parse. It may have been meant to define any of its words. */
    record Broken(Set<String> words, Span span) implements Statement {}

    /** A parameter of a component, chip or formula. */
    record Formal(Name name, @Nullable Expression fallback) {
        static Stream<Expression> fallbacks(List<Formal> formals) {
            return formals.stream().flatMap(formal -> Stream.ofNullable(formal.fallback));
        }
    }

    /** One port, or an array of them if it has a width. */
    record PortName(Name name, @Nullable Expression width) {}
}
