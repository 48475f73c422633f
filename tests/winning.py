"""A deal and a line that wins it, for tests that need a whole game."""

DEAL = "21815020686862363272"

_MOVES = """
    fi f^ di s hd hj h^ s eh e^ gj s gj gi s bc fb s w^ bc2 b^ b^ cd4 s w^ c^ wb s we s wa cd s
    ic4 s s wd s id id s j^ j^ d^ i^ ei2 ca5 ac7 ai aj wi wg s w^ s j^ s w^ s w^ s b^ wb s a^
    da9 s f^ wf s s w^ s a^ bd db2 fd wf s s w^ s wc s w^ s e^ s w^ d^ s s s s s w^ s s wh s s
    w^ i^ s c^ jd j^ j^ j^ a^ w^ s wc s wd s s s w^ f^ s s we s wg s wb s ai a^ w^ b^ s s w^ d^
    s wf f^ s wf s w^ s wa s w^ e^ d^ g^ s s w^ s w^ a^ s w^ a^ s s w^ h^ f^ h^ h^ c^ d^ i^ g^
    g^ c^ c^ w^ i^ c^ c^ a^ a^ s w^ s wc wd we wf we wd d^ w^ w^ f^ wf w^ wg w^ wa wh a^ wa w^
    wa ch3 c^ wc hf2 h^ ac3 a^ wa w^ w^ w^ c^ i^ e^ b^ e^ g^ d^ i^ j^ f^ c^ c^ a^ f^ b^ f^ c^ h^
"""
LINE = _MOVES.split()

# After this many moves of the line, `finish` is legal and plays the rest of it.
FINISH_AT = 210
