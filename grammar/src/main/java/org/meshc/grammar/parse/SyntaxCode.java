package org.meshc.grammar.parse;

import org.meshc.grammar.source.Code;

/** What can be wrong with the text of a program. */
public enum SyntaxCode implements Code {
    SYNTAX("""
            The statement is not valid syntax. A newline ends a statement, unless it is inside ( or [, follows ->, or
            the next line starts with ->. To spread a long sum over several lines, put it in parentheses."""),
    UNEXPECTED_CHARACTER("""
            This character is not allowed outside a string or a comment. Word processors and PDF files often replace
            quotes, minus signs and arrows with look-alikes: type them again as ", - and ->. Comments start with #."""),
    UNCLOSED_STRING("""
            A string ends on the line where it starts, with the quote that opened it. Strings have no escapes, so
            that a Windows path can be pasted as it is; write a string that holds " between ' and '."""),
    UNBALANCED_BRACKET("""
            Every (, [ and { needs a matching bracket. The error points at the unmatched bracket; the one that is
            missing belongs somewhere in the statement or block that it opens or closes."""),
    TOO_DEEP("""
            Brackets and blocks nest at most 100 deep, and one expression holds at most 500 operations in a row.
            Name the inner parts with `let`, and add up long lists with `sum`."""),
    UNFORMATTED("""
            `meshc fmt --check` found a file whose indentation, spaces or blank lines differ from the standard layout.
            `meshc fmt` fixes it, and keeps its comments and line breaks."""),
    NOT_TEXT("""
            A program is plain text in UTF-8. This file is binary, or was saved as UTF-16 or in a legacy code page.
            Choose UTF-8 in your editor's "Save as" dialog.""");

    private final String explanation;

    SyntaxCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }
}
