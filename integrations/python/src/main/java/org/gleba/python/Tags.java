package org.gleba.python;

/**
 * The first byte of each item of a message. Numbers are little-endian and 64 bits wide, and text is UTF-16 after its
 * length. {@code _wire.py} is the other end, and always comes from the same build.
 */
final class Tags {
    /** Ends a message that is read in place. Python puts it after the contents of every bytes object. */
    static final byte END = 0;

    static final byte NIL = 'N';
    static final byte TRUE = 'T';
    static final byte FALSE = 'F';
    static final byte INT = 'i';
    /** A length, and that many bytes of two's complement, high ones first. */
    static final byte BIG_INT = 'b';

    static final byte FLOAT = 'd';
    static final byte TEXT = 's';
    /** Its start, stop and step. */
    static final byte RANGE = 'r';
    /** A value of Gleba's by its number. On the way to Python its hash and its type's name follow. */
    static final byte HANDLE = 'g';
    /** A buffer by its number alone, as most results are one. */
    static final byte BUFFER = 'B';
    /** An object of Python's by its number. On the way to Java a byte follows, which is one of the next six. */
    static final byte OBJECT = 'p';

    static final byte ANY = 'o';
    static final byte CALLABLE = 'c';
    static final byte MAPPING = 'm';
    static final byte MEMORY = 'a';
    static final byte SEQUENCE = 'l';
    /** A list whose length and items follow, which spares asking for a size such as {@code [16, 16]}. */
    static final byte SHORT_SEQUENCE = 't';

    /** A short tuple of ints, which needs no loan: a count, and that many items. */
    static final byte TUPLE = '(';

    /** A count, and that many items. */
    static final byte LIST = '[';
    /** A count, that many keys and values, and a map of the members that are no keys, or nil. */
    static final byte MAP = '{';
    /** The position, among the message's lists and maps, of one that it holds again. */
    static final byte AGAIN = '@';
    /** In place of a result: the kind, the message and the report of an error of Gleba's. */
    static final byte ERROR = 'e';
    /** In place of a result: an exception of Python's. On the way to Java its kind and its message follow. */
    static final byte EXCEPTION = '!';
    /** After the values: a number that the sender has done with, and how many times it had received that. */
    static final byte RELEASE = 'x';

    private Tags() {}
}
