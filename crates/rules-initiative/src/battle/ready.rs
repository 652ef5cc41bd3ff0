//! The ready scenarios. The armies and the ground are ours.

use sandtable_battlefield::Ready;

/// Twelve battalions and three batteries a side, as in the article.
pub(super) const TOWNS: Ready = Ready {
    names: ["French army", "British army"],
    armies: [
        "\
name,type,copies,stands,order,x,y
Ligne,battalion,6,5,attack,42,10
Légère,battalion,3,4,attack,11,11
Grenadiers,battalion,3,6,attack,42,5
French guns,battery,3,3,attack,22,13
Chasseurs,cavalry,2,4,attack,64,7
",
        "\
name,type,copies,stands,order,x,y
Highlanders,battalion,2,5,hold,14,33
Guards,battalion,2,6,hold,36,33
Fusiliers,battalion,2,5,hold,58,33
Line,battalion,4,5,hold,46,42
Rifles,battalion,2,3,hold,25,35
British guns,battery,3,3,hold,47,35
Hussars,cavalry,2,4,hold,24,41
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
West town,town,a,14,34,11,6
Middle town,town,a,36,34,12,6
East town,town,a,58,34,11,6
Wood,wood,no,4,23,6,6
",
};

/// Mirrored armies.
pub(super) const ENCOUNTER: Ready = Ready {
    names: ["French army", "British army"],
    armies: [
        "\
name,type,copies,stands,order,x,y
Ligne,battalion,8,5,attack,34,11
Légère,battalion,2,4,attack,10,12
Grenadiers,battalion,2,6,attack,34,5
French guns,battery,3,3,attack,59,13
Chasseurs,cavalry,2,4,flank,67,7
",
        "\
name,type,copies,stands,order,x,y
Line,battalion,8,5,attack,38,37
Rifles,battalion,2,4,attack,62,36
Guards,battalion,2,6,attack,38,43
British guns,battery,3,3,attack,13,35
Hussars,cavalry,2,4,flank,5,41
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
Farm,walls,both,36,24,8,5
West wood,wood,no,20,24,7,6
East wood,wood,no,52,24,7,6
",
};
