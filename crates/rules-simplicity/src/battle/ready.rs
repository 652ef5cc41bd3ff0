//! The ready scenarios. The armies and the ground are ours.

use sandtable_battlefield::Ready;

/// Mirrored armies of twelve units.
pub(super) const MEETING: Ready = Ready {
    names: ["Prussian army", "Austrian army"],
    armies: [
        "\
name,type,copies,order,x,y
Musketeers,close-order,6,attack,90,26
Jägers,light-infantry,1,attack,44,32
Prussian guns,artillery,1,attack,135,30
Cuirassiers,heavy-cavalry,1,attack,152,20
Prussian dragoons,dragoons,1,attack,166,14
Prussian horse guards,heavy-cavalry,1,attack,28,20
Prussian hussars,light-cavalry,1,flank,12,12
",
        "\
name,type,copies,order,x,y
Fusiliers,close-order,6,attack,90,94
Grenzers,light-infantry,1,attack,136,88
Austrian guns,artillery,1,attack,45,90
Carabiniers,heavy-cavalry,1,attack,28,100
Austrian dragoons,dragoons,1,attack,14,106
Austrian horse guards,heavy-cavalry,1,attack,152,100
Austrian hussars,light-cavalry,1,flank,168,108
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
Village,town,both,90,60,22,16
West wood,wood,no,48,54,18,14
East wood,wood,no,132,66,18,14
South field,walls,no,116,46,16,10
North field,walls,no,64,74,16,10
",
};

/// Eleven against eight, two of which come late.
pub(super) const REARGUARD: Ready = Ready {
    names: ["Prussian army", "Austrian rearguard"],
    armies: [
        "\
name,type,copies,order,x,y
Musketeers,close-order,6,attack,88,24
Jägers,light-infantry,1,attack,40,32
Prussian guns,artillery,1,attack,132,32
Cuirassiers,heavy-cavalry,2,attack,156,22
Prussian dragoons,dragoons,1,flank,30,16
",
        "\
name,type,copies,order,arrives,x,y
Fusiliers,close-order,2,hold,1,90,76
Grenadiers,close-order,2,hold,1,58,78
Grenzers,light-infantry,1,hold,1,134,76
Austrian guns,artillery,1,hold,1,114,80
Carabiniers,heavy-cavalry,2,attack,3,160,116
",
    ],
    terrain: "\
name,type,objective,x,y,width,depth
Village,town,a,90,80,28,18
Orchard,walls,no,58,80,26,12
Copse,wood,no,136,80,18,16
Marsh,marsh,no,14,48,16,14
",
};
