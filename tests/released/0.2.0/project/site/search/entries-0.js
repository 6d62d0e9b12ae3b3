crdbookShard("entries-0", [["log.level","",[["spec.ports.log\\.level",[2],[]]]],
["mode","How fast.",[["spec.mode",[2],[]]]],
["phase","Phase is how far it has come.",[["status.phase",[2],[]]]],
["ports","Where it listens.",[["spec.ports",[2],[]]]],
["size","How large.",[["spec.size",[2],[]]]],
["spec","What it should be.",[["spec",[2],[]]]],
["status","What it is.",[["status",[2],[]]]],
["turbo","Faster still.",[["spec.turbo",[2],["preview"]]]],
["workers","Workers is how many run at once.",[["workers",[1],[]]]]]);
