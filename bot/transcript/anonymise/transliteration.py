"""Carries a name between alphabets: Dmitry is written to as Дмитрий."""

import re
from itertools import islice, product

_MOST_SPELLINGS = 48


class _Scheme:
    """Reads rules such as `ю=yu,iu`, written for folded keys. `$` is the end of the name."""

    def __init__(self, rules: str) -> None:
        pairs = (rule.split("=") for rule in rules.split())
        self._spellings = {letters: spellings.split(",") for letters, spellings in pairs}
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._letters = re.compile("|".join([*map(re.escape, longest_first), "[^$]"]))

    def spell(self, key: str) -> set[str]:
        choices = [self._spellings.get(part, []) for part in self._letters.findall(key + "$")]
        return {"".join(parts) for parts in islice(product(*choices), _MOST_SPELLINGS)}


_SCHEMES = (
    _Scheme(
        """
        а=a б=b в=v г=g,h ґ=g д=d е=e є=ye,ie ж=zh з=z и=i,y і=i к=k л=l м=m н=n о=o п=p р=r с=s
        т=t у=u ф=f х=kh,h ц=ts ч=ch ш=sh щ=shch ъ= ы=y э=e ю=yu,iu,ju я=ya,ia,ja ј=j љ=lj њ=nj
        ћ=c ђ=dj џ=dz кс=ks,x ии$=y,iy,i,ii іи$=iy,ii ия$=ia,iya,ya ія$=ia,iya
        """
    ),
    _Scheme(
        """
        α=a β=v γ=g,y δ=d ε=e ζ=z η=i θ=th ι=i κ=k,c λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s τ=t υ=y,i
        φ=f,ph χ=ch,h ψ=ps ω=o ου=ou αυ=av ευ=ev γγ=ng γι=gi,yi,y
        """
    ),
    _Scheme(
        """
        a=а b=б c=к d=д e=е f=ф g=г h=х,г i=и,і j=и,дж k=к l=л m=м n=н o=о p=п q=к r=р s=с t=т
        u=у v=в w=в x=кс y=и,ы z=з zh=ж kh=х ts=ц ch=ч sh=ш shch=щ ph=ф th=т ya=я ja=я yu=ю ju=ю
        ye=е ia=ия,я,иа,ія iya=ия,ія y$=ии,и i$=ии,и iy$=ии,іи ii$=ии,іи ey$=еи ei$=еи ay$=аи
        ai$=аи der$=др
        """
    ),
    _Scheme(
        """
        अ=a आ=a,aa इ=i ई=i,ee उ=u ए=e ओ=o ा=a ि=i ी=i,ee ु=u ू=u,oo ृ=ri े=e ै=ai ो=o ौ=au ं=n ्= ़=
        क=k,ka ख=kh,kha ग=g,ga च=ch,cha ज=j,ja ट=t,ta ड=d,da ण=n,na त=t,ta थ=th,tha द=d,da ध=dh,dha
        न=n,na प=p,pa फ=f,fa ब=b,ba भ=bh,bha म=m,ma य=y,ya र=r,ra ल=l,la व=v,va श=sh,sha ष=sh,sha
        स=s,sa ह=h,ha
        """
    ),
    _Scheme(
        """
        a=α b=μπ c=κ d=δ e=ε f=φ g=γ h=χ i=ι,η k=κ l=λ m=μ n=ν o=ο,ω p=π r=ρ s=σ t=τ v=β x=ξ
        y=γι,υ z=ζ th=θ ch=χ ph=φ ps=ψ ou=ου yi=γι
        """
    ),
)


def in_other_scripts(key: str) -> set[str]:
    """Every likely spelling; a scheme yields none for a name with a letter that it lacks."""
    return {spelling for scheme in _SCHEMES for spelling in scheme.spell(key) if len(spelling) > 2}
