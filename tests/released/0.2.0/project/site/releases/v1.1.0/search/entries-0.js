crdbookShard("entries-0", [["colour","What it looks like.",[["spec.colour",[1],[]]]],
["size","How large.",[["spec.size",[1],[]]]],
["spec","What it should be.",[["spec",[1],[]]]],
["workers","Workers is how many run at once.",[["workers",[0],[]]]]]);
