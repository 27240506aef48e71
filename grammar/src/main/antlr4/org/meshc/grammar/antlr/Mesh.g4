// The shape of a .mesh file. Which statements belong where is left to the compiler, which can explain it better.
//
// Between lexer and parser, TokenLayout drops the newlines that end no statement, adds one before each `}`, and
// turns the word after a number into a UNIT.
grammar Mesh;

tokens { UNIT }

file : (line | NEWLINE)* EOF ;

block : '{' (line | NEWLINE)* '}' ;

line : statement NEWLINE ;

statement
    : 'use' (STRING ('+' STRING)* | word ('.' word)*)          # use
    | 'param' name '=' expression                              # param
    | 'let' name parameters? '=' expression                    # let
    | kind=('component' | 'chip') name parameters? block       # definition
    | 'circuit' name ('on' expression)? study? block           # circuit
    | 'bench' name block                                       # bench
    | 'train' name study? block                                # train
    | 'fit' name block                                         # fit
    | 'port' portName (',' portName)*                          # ports
    | 'for' binding block                                      # loop
    | conditional                                              # branch
    | 'set' expression '=' expression                          # pin
    | 'require' expression                                     # require
    | expression (assign='=' expression | ('->' expression)*)  # assignmentOrChain
    ;

conditional : 'if' expression block ('else' (conditional | block))? ;

parameters : '(' (parameter (',' parameter)* ','?)? ')' ;

parameter : name ('=' expression)? ;

portName : name ('[' expression ']')? ;

study : 'for' binding (',' binding)* ;

binding : name 'in' expression ;

expression
    : NUMBER UNIT?                                                                 # number
    | STRING                                                                       # text
    | name                                                                         # reference
    | '(' expression ')'                                                           # group
    | '[' (expression ('for' binding | (',' expression)* ','?))? ']'               # list
    | expression '(' (argument (',' argument)* ','?)? ')'                          # call
    | expression '[' expression (',' expression)* ','? ']'                         # index
    | expression '.' word                                                          # member
    | <assoc=right> expression operator='^' expression                             # binary
    | operator=('-' | '+') expression                                              # unary
    | expression operator=('*' | '/') expression                                   # binary
    | expression operator=('+' | '-') expression                                   # binary
    | expression operator='..' expression                                          # binary
    | expression operator=('<' | '<=' | '>' | '>=' | '==' | '!=') expression       # binary
    | operator='not' expression                                                    # unary
    | expression operator='and' expression                                         # binary
    | expression operator='or' expression                                          # binary
    | <assoc=right> expression 'if' expression 'else' expression                   # choice
    ;

argument : (word '=')? expression ;

// These words open a statement, and are ordinary names anywhere else.
name
    : NAME | 'use' | 'component' | 'chip' | 'circuit' | 'on' | 'bench' | 'train' | 'fit' | 'port' | 'in' | 'set'
    | 'require'
    ;

// Even a reserved word may follow a dot or name an argument.
word : name | 'param' | 'let' | 'for' | 'if' | 'else' | 'and' | 'or' | 'not' ;

NUMBER : (DIGITS ('.' DIGITS)? | '.' DIGITS) ([eE] [+-]? DIGITS)? ;
NAME : [\p{L}_] [\p{L}\p{N}\p{M}_]* ;
STRING : '"' ~["\r\n]* '"' | '\'' ~['\r\n]* '\'' ;
OPEN_STRING : '"' ~["\r\n]* | '\'' ~['\r\n]* ;
COMMENT : '#' ~[\r\n]* -> channel(HIDDEN) ;
NEWLINE : '\r\n' | '\n' | '\r' ;
SPACE : [ \t\f\u00A0\u2009\u202F\uFEFF]+ -> skip ;
UNKNOWN : . ;

fragment DIGITS : [0-9]+ ;
