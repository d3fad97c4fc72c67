# Adds Doxygen's markup to ninekey.h, so that the header stays readable as plain text.

# The first comment is the main page.
1s|@file|@file */ /** @mainpage Ninekey for C|
1,/^ \*\/$/s|^ \*/$| *\n * See the <a href="modules.html">functions and types by topic</a>.\n&|

# Links each function and type that a comment names, and so detects one that does not exist.
:link
s=((^ *\*|/\*\*)(.*[^#[:alnum:]_])?)(ninekey_[a-z])=\1#\4=
t link

# A line such as `/* Packs: the data of one language */` ends a group and starts the next.
/^\/\* Errors: /!s|^/\* [A-Z][a-z]+: .* \*/$|/** @} */\n&|
s|/\* ([A-Z][a-z]+): (.*) \*/$|/** @defgroup \1 \1: \2\n@{ */|
$s|$|\n/** @} */|

s|^    size_t size;$|& /**< Set it to `sizeof` the struct. */|
