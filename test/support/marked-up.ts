/** Text that HTML, CSS, JavaScript, DOT, Mermaid or a terminal would act on, if it reached them as it is. */
export const TEXT = "MARK<img src=x>');`${x}`*/\\%%{init};background:url(x)\u001b]0;t\u0007\u009b2J\u202e";

/** A game that has it in every place where an author's words are free. */
export const RULES = `# ${TEXT}
The board is a grid of 3 by 3 Squares.
The directions are north, east, south and west.
The players are Red and Blue.
A Ship is made of as many Parts as its length.
The Ships are listed in this table:
    name         owner  length  place  heading  motto         constructor  __proto__
    Heron        Red    2       a1     east     "${TEXT} 1"   1            2
    "${TEXT}"    Red    2       a2     east     "${TEXT} 2"   3            4
    __proto__    Blue   2       a3     east     toString      5            6

The game has a note, which is a word, initially "${TEXT} 3".

Offer:  the player may hail any of their Ships.
Hailed: when the player hails a Ship S, everyone is told "${TEXT} [S's motto]"
        and the note changes to "${TEXT} 4" and the turn passes.
Noted:  when the note changes to "${TEXT} 4", S is assigned 1 and the player is told "${TEXT}".

The status adds "${TEXT}" if the game is not over.
The display "${TEXT}" shows the note.
`;
