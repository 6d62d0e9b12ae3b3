crdbookShard("words", "colour size spec workers");
