//! The ready scenarios. The armies and the ground are ours.

use sandtable_battlefield::Ready;

/// Eight units against sixteen.
pub(super) const HOST: Ready = Ready {
    names: ["Company force", "Mahratta army"],
    armies: [
        "\
name,type,copies,grade,bases,order,arrives,x,y,facing
Madras sepoys,infantry,3,active,5,attack,1,29,9,0
King’s foot,infantry,2,aggressive,5,attack,1,46,9,0
Company guns,artillery,1,active,3,attack,1,16,12,0
Light dragoons,cavalry,1,aggressive,4,attack,1,57,7,0
Madras horse,cavalry,1,active,4,attack,3,72,10,270
Company general,general,2,active,1,attack,1,38,4,0
",
        "\
name,type,copies,grade,bases,order,x,y
Matchlocks,matchlocks,4,active,5,hold,36,33
Levy,infantry,4,passive,6,hold,36,38
Pindaris,cavalry,3,passive,4,flank,9,39
Mahratta horse,cavalry,2,active,4,attack,62,40
Rockets,rockets,2,active,3,attack,18,33
Mahratta guns,artillery,1,active,3,hold,53,33
Mahratta general,general,1,active,1,attack,36,44
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
Camp,open,a,36,43,14,6
Village,town,no,56,22,8,6
Grove,wood,no,14,22,8,7
",
};

/// Mirrored armies of twelve units and a general.
pub(super) const BRIGADES: Ready = Ready {
    names: ["Company force", "Mahratta regulars"],
    armies: [
        "\
name,type,copies,grade,bases,order,x,y
Madras sepoys,infantry,6,active,5,attack,34,10
King’s foot,infantry,2,aggressive,5,attack,34,5
Company guns,artillery,2,active,3,attack,57,12
Madras horse,cavalry,2,active,4,flank,7,8
Company general,general,1,active,1,attack,34,2
",
        "\
name,type,copies,grade,bases,order,x,y
Regulars,infantry,6,active,5,attack,38,38
Guards,infantry,2,aggressive,5,attack,38,43
Mahratta guns,artillery,2,active,3,attack,15,36
Mahratta horse,cavalry,2,active,4,flank,65,40
Mahratta general,general,1,active,1,attack,38,46
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
Crossroads,open,both,36,24,8,6
West grove,wood,no,18,24,8,7
East grove,wood,no,54,24,8,7
",
};
