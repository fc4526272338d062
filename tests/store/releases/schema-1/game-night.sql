BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'{"game":"pig","players":["Åsa","Bo"],"options":{"goal":10,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":11,"Bo":0},"pot":0,"winners":["Åsa"]},"date":"2026-12-26","reason":{"id":"first to {goal}","params":{"goal":10},"plural":null},"simulated":false,"ended_early":false,"seconds_played":0.007051722999676713,"undone":[]}');
INSERT INTO "games" VALUES(2,'{"game":"pig","players":["åsa","Bo"],"options":{"goal":10,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"åsa","dice":1,"scores":{"åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"åsa":12,"Bo":0},"pot":0,"winners":["åsa"]},"date":"2026-12-26","reason":{"id":"first to {goal}","params":{"goal":10},"plural":null},"simulated":false,"ended_early":false,"seconds_played":0.0018233890004921705,"undone":[]}');
INSERT INTO "games" VALUES(3,'{"game":"lcr","players":["Åsa","Bo","Cy"],"options":{"chips":3,"wins":1},"opening":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3,"Cy":3},"pot":0,"winners":[]},"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Bo":9,"ÅSA":0},"pot":0,"winners":["Bo"]},"date":"2026-12-26","reason":{"id":"the last with chips","params":{},"plural":null},"simulated":false,"ended_early":false,"seconds_played":0.026788510998812853,"undone":[]}');
INSERT INTO "games" VALUES(4,'{"game":"pig","players":["Bo","Åsa"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Bo":0,"Åsa":0},"pot":0,"winners":[]},"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Bo":3,"Åsa":0},"pot":0,"winners":[]},"date":"2026-12-26","reason":null,"simulated":false,"ended_early":false,"seconds_played":0.020192773999951896,"undone":[]}');
INSERT INTO "games" VALUES(5,'{"game":"pig","players":["Bo","Åsa"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Bo":0,"Åsa":0},"pot":0,"winners":[]},"state":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Bo":0,"Åsa":0},"pot":0,"winners":[]},"date":"2026-12-26","reason":null,"simulated":false,"ended_early":true,"seconds_played":0.00198519300101907,"undone":[]}');
INSERT INTO "games" VALUES(6,'{"game":"lcr","players":["Åsa","Bo","Cy"],"options":{"chips":3,"wins":1},"opening":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3,"Cy":3},"pot":0,"winners":[]},"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Åsa":0,"Bo":9},"pot":0,"winners":["Bo"]},"date":"2026-12-26","reason":{"id":"the last with chips","params":{},"plural":null},"simulated":true,"ended_early":false,"seconds_played":0.0019349840022186982,"undone":[]}');
INSERT INTO "games" VALUES(7,'{"game":"lcr","players":["Åsa","Bo","Cy"],"options":{"chips":3,"wins":1},"opening":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3,"Cy":3},"pot":0,"winners":[]},"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Åsa":0,"Bo":9},"pot":0,"winners":["Bo"]},"date":"2026-12-26","reason":{"id":"the last with chips","params":{},"plural":null},"simulated":false,"ended_early":false,"seconds_played":0.007307884998226655,"undone":[]}');
CREATE TABLE live (
        version INTEGER NOT NULL,
        game INTEGER REFERENCES games
    );
INSERT INTO "live" VALUES(1798285783917,7);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'{"text":"roll 6","source":"tablet","version":1798285783894,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,2,'{"text":"roll 5","source":"tablet","version":1798285783895,"player":"Åsa","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Åsa","amount":{"id":"{n} point","params":{"n":11},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Åsa","amount":11}],"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":11,"Bo":0},"pot":0,"winners":["Åsa"]}}');
INSERT INTO "moves" VALUES(2,1,'{"text":"roll 6","source":"tablet","version":1798285783897,"player":"åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"åsa","dice":1,"scores":{"åsa":0,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(2,2,'{"text":"roll 6","source":"tablet","version":1798285783898,"player":"åsa","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"åsa","amount":{"id":"{n} point","params":{"n":12},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"åsa","amount":12}],"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"åsa":12,"Bo":0},"pot":0,"winners":["åsa"]}}');
INSERT INTO "moves" VALUES(3,1,'{"text":"join Di","source":"tablet","version":1798285783900,"player":"Åsa","round":1,"events":[],"state":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3,"Cy":3,"Di":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(3,2,'{"text":"leave 4","source":"tablet","version":1798285783901,"player":"Åsa","round":1,"events":[],"state":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3,"Cy":3},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(3,3,'{"text":"leave 1","source":"tablet","version":1798285783902,"player":"Åsa","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Åsa","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"leaves the table","params":{},"plural":null},"giver":"Åsa","amount":3}],"state":{"game":"lcr","over":false,"turn":"Bo","dice":3,"scores":{"Bo":3,"Cy":3},"pot":3,"winners":[]}}');
INSERT INTO "moves" VALUES(3,4,'{"text":"join ÅSA","source":"tablet","version":1798285783903,"player":"Bo","round":1,"events":[],"state":{"game":"lcr","over":false,"turn":"Bo","dice":3,"scores":{"Bo":3,"Cy":3,"ÅSA":0},"pot":3,"winners":[]}}');
INSERT INTO "moves" VALUES(3,5,'{"text":"leave 2","source":"tablet","version":1798285783904,"player":"Bo","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Cy","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"leaves the table","params":{},"plural":null},"giver":"Cy","amount":3},{"kind":"roundwon","sentence":{"id":"{name} wins the round","params":{"name":"Bo"},"plural":null},"player":"Bo"},{"kind":"transferred","sentence":{"id":"{name} takes {amount} from the pot","params":{"name":"Bo","amount":{"id":"{n} chip","params":{"n":6},"plural":"{n} chips"}},"plural":null},"reason":{"id":"the last with chips","params":{},"plural":null},"receiver":"Bo","amount":6}],"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Bo":9,"ÅSA":0},"pot":0,"winners":["Bo"]}}');
INSERT INTO "moves" VALUES(4,1,'{"text":"roll 3","source":"tablet","version":1798285783906,"player":"Bo","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Bo":0,"Åsa":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(4,2,'{"text":"stop","source":"tablet","version":1798285783907,"player":"Bo","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Bo","amount":{"id":"{n} point","params":{"n":3},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Bo","amount":3}],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Bo":3,"Åsa":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(4,3,'{"text":"roll 4","source":"tablet","version":1798285783908,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Bo":3,"Åsa":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(5,1,'{"text":"roll 2","source":"tablet","version":1798285783910,"player":"Bo","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Bo":0,"Åsa":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(6,1,'{"text":"leave 3","source":"tablet","version":1798285783913,"player":"Åsa","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Cy","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"leaves the table","params":{},"plural":null},"giver":"Cy","amount":3}],"state":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3},"pot":3,"winners":[]}}');
INSERT INTO "moves" VALUES(6,2,'{"text":"roll 5 5 5","source":"tablet","version":1798285783914,"player":"Åsa","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Åsa","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"to the centre","params":{},"plural":null},"giver":"Åsa","amount":3},{"kind":"roundwon","sentence":{"id":"{name} wins the round","params":{"name":"Bo"},"plural":null},"player":"Bo"},{"kind":"transferred","sentence":{"id":"{name} takes {amount} from the pot","params":{"name":"Bo","amount":{"id":"{n} chip","params":{"n":6},"plural":"{n} chips"}},"plural":null},"reason":{"id":"the last with chips","params":{},"plural":null},"receiver":"Bo","amount":6}],"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Åsa":0,"Bo":9},"pot":0,"winners":["Bo"]}}');
INSERT INTO "moves" VALUES(7,1,'{"text":"leave 3","source":"tablet","version":1798285783916,"player":"Åsa","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Cy","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"leaves the table","params":{},"plural":null},"giver":"Cy","amount":3}],"state":{"game":"lcr","over":false,"turn":"Åsa","dice":3,"scores":{"Åsa":3,"Bo":3},"pot":3,"winners":[]}}');
INSERT INTO "moves" VALUES(7,2,'{"text":"roll 5 5 5","source":"tablet","version":1798285783917,"player":"Åsa","round":1,"events":[{"kind":"transferred","sentence":{"id":"{name} puts {amount} in the pot","params":{"name":"Åsa","amount":{"id":"{n} chip","params":{"n":3},"plural":"{n} chips"}},"plural":null},"reason":{"id":"to the centre","params":{},"plural":null},"giver":"Åsa","amount":3},{"kind":"roundwon","sentence":{"id":"{name} wins the round","params":{"name":"Bo"},"plural":null},"player":"Bo"},{"kind":"transferred","sentence":{"id":"{name} takes {amount} from the pot","params":{"name":"Bo","amount":{"id":"{n} chip","params":{"n":6},"plural":"{n} chips"}},"plural":null},"reason":{"id":"the last with chips","params":{},"plural":null},"receiver":"Bo","amount":6}],"state":{"game":"lcr","over":true,"turn":null,"dice":0,"scores":{"Åsa":0,"Bo":9},"pot":0,"winners":["Bo"]}}');
CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('colours','{"åsa":5,"Åsa":4,"Bo":1}');
CREATE TABLE totals (
        what TEXT NOT NULL,
        whose TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (what, whose)
    ) WITHOUT ROWID;
INSERT INTO "totals" VALUES('face','2',1);
INSERT INTO "totals" VALUES('face','3',1);
INSERT INTO "totals" VALUES('face','4',1);
INSERT INTO "totals" VALUES('face','5',1);
INSERT INTO "totals" VALUES('face','6',3);
INSERT INTO "totals" VALUES('played','Bo',3);
INSERT INTO "totals" VALUES('played','ÅSA',1);
INSERT INTO "totals" VALUES('played','Åsa',1);
INSERT INTO "totals" VALUES('played','åsa',1);
INSERT INTO "totals" VALUES('won','Bo',1);
INSERT INTO "totals" VALUES('won','Åsa',1);
INSERT INTO "totals" VALUES('won','åsa',1);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',7);
COMMIT;
PRAGMA user_version = 1;
