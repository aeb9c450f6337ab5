
SELECT pg_catalog.set_config('search_path', '', false);

CREATE SCHEMA bridle;

CREATE TABLE bridle.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    created_ms bigint NOT NULL,
    revoked_ms bigint NOT NULL
);

CREATE TABLE bridle.chain (
    salt text NOT NULL COLLATE pg_catalog."C",
    verifier_key text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    syncs bigint NOT NULL
);

CREATE TABLE bridle.charges (
    bucket text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    seq bigint NOT NULL,
    call_id text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL COLLATE pg_catalog."C",
    total text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE bridle.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);

CREATE TABLE bridle.events (
    seq bigint NOT NULL,
    ts text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    body_hash bytea NOT NULL,
    prev_hash bytea NOT NULL,
    hash bytea NOT NULL,
    conversation text NOT NULL COLLATE pg_catalog."C",
    nonce bytea,
    body text COLLATE pg_catalog."C"
);

CREATE TABLE bridle.format (
    version integer NOT NULL
);

CREATE TABLE bridle.leases (
    run text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);

CREATE TABLE bridle.locks (
    name text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE bridle.open_approvals (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);

CREATE TABLE bridle.outbox (
    target text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    due_ms bigint NOT NULL
);

CREATE TABLE bridle.pauses (
    agent text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE bridle.policies (
    digest text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);

CREATE TABLE bridle.request_keys (
    name text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE bridle.runs (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    conversation text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    started_ms bigint NOT NULL,
    updated_ms bigint NOT NULL,
    door text NOT NULL COLLATE pg_catalog."C",
    ready boolean NOT NULL
);

CREATE TABLE bridle.standings (
    subject text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    lost bigint NOT NULL,
    locked boolean NOT NULL
);

INSERT INTO bridle.api_keys VALUES ('bk_kiyrr324', '1bc870065ef3bdd588c3c9f5001c7848fe7617ef42dc0f1e897c5ca830bc6ba2', 'dana', 'approver', 946684801200, 0);

INSERT INTO bridle.chain VALUES ('QS567H4PYL25MPW53UJ5NLSMRI', 'bridle+36a96997+AZylTB+rOBV8it7bP5WOmnbZPMLJaiPU1Uplgm91XJqA', 'bridle/QS567H4PYL25MPW53UJ5NLSMRI
67
c4de13805bac0270629be36b1f2f7ef0716efe03862aa39453196166e2de042c

— bridle NqlplwWd6WSUgtwMMpVpZtvMwwDPD8QAg7mJlyzQ+E2IMBnSHKHngSGZ1f2Q6XESzWXTNkClSyjxCXG1bBMzSRunqgM=
', 28);

INSERT INTO bridle.charges VALUES ('c6343cb0b4b91c5d99593994edb15b66', 946684800000, 5, 'call_u5gswwc2t7dy_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('eb5905df3986cb4fb208a041d5df37e7', 946684800000, 15, 'call_5obgljn53s6q_1', '600', '600');
INSERT INTO bridle.charges VALUES ('c84b3e69d1c6aad365f42ac14ea36aaa', 946684800000, 44, 'call_42aapahsqf46_1', '900', '900');
INSERT INTO bridle.charges VALUES ('6ec3c3b5a131e07e9f658d2e902138dd', 946684800000, 50, 'call_67w56o6bhakx_1', '5', '5');

INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x5841aa67f8b7f7998e8890ba8a7b8c2da140c441f44dc693b76900315d369f96', '\x0000000000000000000000000000000000000000000000000000000000000000', '\x654f463af22d50abd703644764e9c71ed834c9099852ed6081d401828b22b21b', '', '\x011b78707b2b6141fadd92928bed3199', '{"digest":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_u5gswwc2t7dy', '\xb38e32d8df81971dfef88d9e20ea3c1bc32c19a7f0763dd6dd7cc9e48545982e', '\x654f463af22d50abd703644764e9c71ed834c9099852ed6081d401828b22b21b', '\x39c1bda5420194d83ae42eeb1b56ae52d20e6470c3c629e550ef21de0eb62528', 'conv_cokfyfqk4j77', '\x3eb0dfda9b95ba8b483d77e74c263954', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_u5gswwc2t7dy', '\x22adb29d7c1a6070b4bd83b8d278d9ae94db0f743ce45f412bb044e81185706b', '\x39c1bda5420194d83ae42eeb1b56ae52d20e6470c3c629e550ef21de0eb62528', '\x9b78f0c3dbd1c76c426a8ff8ea0ebc4ca7152cf83075c21383c936e09ad6df38', 'conv_cokfyfqk4j77', '\xfba72b0419d018a8e2ec3a083c984398', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_u5gswwc2t7dy', '\x4e490d47c53ac30b44b0317e93c02fbc0777ed2b3db6444f522da7173587f2a5', '\x9b78f0c3dbd1c76c426a8ff8ea0ebc4ca7152cf83075c21383c936e09ad6df38', '\xd2241353a17e70d991b414d50f0b8d124964f1faefd2254564ec72fc6a50c7bd', 'conv_cokfyfqk4j77', '\xb38e6cdafe4498901a0821bfabe5867e', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":3,"call":"call_u5gswwc2t7dy_1","tool":"get_order","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_u5gswwc2t7dy', '\x1e8559d2db5c6582d8d69603169284c20e49536d7bacaad036fed89927bcc1c9', '\xd2241353a17e70d991b414d50f0b8d124964f1faefd2254564ec72fc6a50c7bd', '\xe34fa67e810016be6c0081bbcc281ec897a93b9f93c6abddcb1f8295c64c1771', 'conv_cokfyfqk4j77', '\x77ff2da3050aac5804cd989ea28663ad', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":4,"call":"call_u5gswwc2t7dy_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_u5gswwc2t7dy', '\xd7b6964baebdbdab8a965f5ee4f5137050966bf180c6354870b8bae2985be5fc', '\xe34fa67e810016be6c0081bbcc281ec897a93b9f93c6abddcb1f8295c64c1771', '\x509da365c029af5e81e453cc8dab363e8a5012a3ed960b8797b937bddc4f86e0', 'conv_cokfyfqk4j77', '\x22acf9dc53b398f52dcfb61126e5e090', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":5,"call":"call_u5gswwc2t7dy_2","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_u5gswwc2t7dy', '\xa6a813095702f871d3477c750259954401140b5bad11a87bbb8612b8969df269', '\x509da365c029af5e81e453cc8dab363e8a5012a3ed960b8797b937bddc4f86e0', '\x023c15afec62e69686de84df3e403f86f20988fdbaef7e41d9c39eb8b05983bf', 'conv_cokfyfqk4j77', '\xba5443d2ec0fbd526d1fc0ee39a7155a', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":6,"call":"call_u5gswwc2t7dy_2","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_u5gswwc2t7dy', '\x37faf708803ecf60ca2d76c781fee8171468ad8c91e6fa85c45f587bd69edfb2', '\x023c15afec62e69686de84df3e403f86f20988fdbaef7e41d9c39eb8b05983bf', '\xc99e6f41a5fb87d7c0c829f4920b2f24fd2b4a935816a529796574ad86ad4097', 'conv_cokfyfqk4j77', '\x56ba882f48540a37bf0caaeca1d5d7b8', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_u5gswwc2t7dy', '\x4c16ddf1f000d64c5ee34a88ffd960393f0df353deeb956004dd23b332dea193', '\xc99e6f41a5fb87d7c0c829f4920b2f24fd2b4a935816a529796574ad86ad4097', '\x204036fca469541a412e7134f5c86b81aa8994003deaa1dc93d8d0daafc317e7', 'conv_cokfyfqk4j77', '\xfa2a508f17328537327a0af14e2d4ce6', '{"conversation":"conv_cokfyfqk4j77","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_5obgljn53s6q', '\x02647ed086e2acbe9be03e4c32617609a97f2d5c1d230848d4032d97b480ad90', '\x204036fca469541a412e7134f5c86b81aa8994003deaa1dc93d8d0daafc317e7', '\x61bd56a4b6407f1e4fa106826c35bbfb2df1f9db0ffd4d37a25d4d904b73a0cc', 'conv_ascrn6eu5ckv', '\x6568d04cbba7e462e949c73e1c0fa66f', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_5obgljn53s6q', '\xdb8dcbfc599b6f6f4aa01093f0dbdb6f99338601d82104a63d653e7a0acb390a', '\x61bd56a4b6407f1e4fa106826c35bbfb2df1f9db0ffd4d37a25d4d904b73a0cc', '\xe96090fb2041e96a942ea3d2a174aa5d44b9c87594fcae7c9977a6a1cea5250f', 'conv_ascrn6eu5ckv', '\x38dd0b6ca84f37f8c8baf13492d0435c', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_5obgljn53s6q', '\x4cc4f3f6d8de91b133ed709334febf62eb8e77d37a43bc92776b0de768f1c4a8', '\xe96090fb2041e96a942ea3d2a174aa5d44b9c87594fcae7c9977a6a1cea5250f', '\xf4dee6e1e8dc0ce68ec1e26cf7c1cdbe437b1eb378c04855892a47d8f5336af9', 'conv_ascrn6eu5ckv', '\x5795db7fae5790ff818088da11c49fe3', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":3,"call":"call_5obgljn53s6q_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_5obgljn53s6q_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5obgljn53s6q', '\x6d7411f51a548555266805674c51aba55f90cd7c66e33ce6039b53b58cdd2fa7', '\xf4dee6e1e8dc0ce68ec1e26cf7c1cdbe437b1eb378c04855892a47d8f5336af9', '\x58ee3f4cc62f707e8e310a66c9bba24ed9976bfb43e0ac9e407a572212424caa', 'conv_ascrn6eu5ckv', '\x1d98e6b11bebd34cb69e09f2cd49900a', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_5obgljn53s6q', '\xc372578865780810a55c40c1256ef76200cac7b8b786c3dced4fb1dbbc39fc04', '\x58ee3f4cc62f707e8e310a66c9bba24ed9976bfb43e0ac9e407a572212424caa', '\x9ca2f2d0443b9324bfd1e9f67faa55e05f48714e115365d0a34b1329dfda5107', 'conv_ascrn6eu5ckv', '\x839d6104b9f9ad8495192b11c4222768', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":5,"approval":"apr_5obgljn53s6q_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_5obgljn53s6q', '\x674aac03e9ba7549eed723bd9bcb0f4811769105ac8b70acfa78af00ff923a38', '\x9ca2f2d0443b9324bfd1e9f67faa55e05f48714e115365d0a34b1329dfda5107', '\x919d16fee2ca3a70def4a212bd2a0b73b8afd564fdb77cc263b0c531d7938ce7', 'conv_ascrn6eu5ckv', '\xe7877cfeffa4546a6a566865642a67f2', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_5obgljn53s6q', '\x70b5dad8b5ce0a18d648b79bb4155bd4bc364549ed0b28c7ddc288e4ac91acc0', '\x919d16fee2ca3a70def4a212bd2a0b73b8afd564fdb77cc263b0c531d7938ce7', '\xc59c93b7cf6ac3af302e533222cc55d3ffed847aff597428a60f84d6e6476af0', 'conv_ascrn6eu5ckv', '\x68986eca3b6f8bf74da7a3f1c2515415', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":7,"call":"call_5obgljn53s6q_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_5obgljn53s6q_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_5obgljn53s6q', '\x0a2adbffcb676a9a0b537ca569b8b1683fe3fb7875079efc804521b1d50b714f', '\xc59c93b7cf6ac3af302e533222cc55d3ffed847aff597428a60f84d6e6476af0', '\x16e60387a934889f6d4bc2c432c8c1f677599a0f1b7fa723ea17f108b7d7c1b6', 'conv_ascrn6eu5ckv', '\xc17b1c31c2cf2543ea09ac3c04ee7396', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":8,"call":"call_5obgljn53s6q_1","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_5obgljn53s6q', '\xbccf49487a119a13d045e9eed687470294422beaecb9ad4faf573b468129396d', '\x16e60387a934889f6d4bc2c432c8c1f677599a0f1b7fa723ea17f108b7d7c1b6', '\xf3ba028f7b5888074660728f233044101d161d32c1429ee80a1669b8527498ab', 'conv_ascrn6eu5ckv', '\xe0d56fc48f1764d8df4a4cb8d214daa6', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5obgljn53s6q', '\x47e50cf0e8dd7d7bd8cedc8a1dbb007d59d6223dd5d9a9a916ca86d712d09a41', '\xf3ba028f7b5888074660728f233044101d161d32c1429ee80a1669b8527498ab', '\x56151422666b0f3df215c9bcffd0327ea303353def115007e0c1e4b5e398642e', 'conv_ascrn6eu5ckv', '\xd73e19a9693bcfd39df01f0048afb4b6', '{"conversation":"conv_ascrn6eu5ckv","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_sj2embfbv23i', '\x611b619dfe0296dd627c7f96b344577e41daa73d7af2f0b7bd6f04c64569c268', '\x56151422666b0f3df215c9bcffd0327ea303353def115007e0c1e4b5e398642e', '\xea6df5854b212770a525d277a87910afda16ae46b9af09f1b8a87bc10a44add9', 'conv_oyexp6dnludc', '\x40c96958efecf193347a20919b32f9a9', '{"conversation":"conv_oyexp6dnludc","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_sj2embfbv23i', '\x6df4320034cd383fb38e9487fecbac4b31bb895fedfddaf1a8c7d9d5b38b4588', '\xea6df5854b212770a525d277a87910afda16ae46b9af09f1b8a87bc10a44add9', '\xeb90fba6b9039a6c72d0debffd4e24080248fff668b38000c5f41ea164d1a93d', 'conv_oyexp6dnludc', '\xd15f27d2acc0912eac800ef645bbda52', '{"conversation":"conv_oyexp6dnludc","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_sj2embfbv23i', '\xe0a524eaafc0c85f13009b285770d1258c0505d55167490199c563a2a66b36d0', '\xeb90fba6b9039a6c72d0debffd4e24080248fff668b38000c5f41ea164d1a93d', '\xf8bb58559678ff86ead50fd41e78e2073d990ffd1c9a979a3cdcd89608eda2f0', 'conv_oyexp6dnludc', '\xfe62f2e3dc43fab52a33145ce226ddab', '{"conversation":"conv_oyexp6dnludc","principal":"waiting","n":3,"call":"call_sj2embfbv23i_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_sj2embfbv23i_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_sj2embfbv23i', '\x951f9a1d8c65ca77fe8a568e7e0188612989e22bb54bdd663d37ca59c2d3c418', '\xf8bb58559678ff86ead50fd41e78e2073d990ffd1c9a979a3cdcd89608eda2f0', '\x4dd7ab0729e6a3c8b7cb001007e13fa18bf90f1d8771c2a4036e83e816bb8348', 'conv_oyexp6dnludc', '\x9078a82fec6a611010273904928b9ecc', '{"conversation":"conv_oyexp6dnludc","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_yeqip64hg7y3', '\xbe893251e9b4e2cb184742e8e21596dc250db153ba744c1eb10ae76713856180', '\x4dd7ab0729e6a3c8b7cb001007e13fa18bf90f1d8771c2a4036e83e816bb8348', '\x60a4a99771a06c594800b175570e1198f2cc8b68ef6362c9e45e07c0f70e3d8f', 'conv_mgat75pgugjc', '\x39beea4c8c761122f102792fe28c7ecb', '{"conversation":"conv_mgat75pgugjc","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_yeqip64hg7y3', '\x8841393d1641b7d883b734f1e398fd5e928c9cf8cf228ef72722d7afbd9b15d1', '\x60a4a99771a06c594800b175570e1198f2cc8b68ef6362c9e45e07c0f70e3d8f', '\x75f24d952bf3d9297977b9555fcd0f8de0f669cbde3d42ec13b7faba1f49248f', 'conv_mgat75pgugjc', '\xeae12cf787ba00788435fdddbf44f9b1', '{"conversation":"conv_mgat75pgugjc","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_yeqip64hg7y3', '\xff7ab9aa6dd82d511b3d1b67ac3e1d6ec3743fd736b4ff2efb14b32625396304', '\x75f24d952bf3d9297977b9555fcd0f8de0f669cbde3d42ec13b7faba1f49248f', '\xf0b11e8bcc47f4d7c736f6daa8be64e84e58d5a0144ac77d0ceeb444e1a25045', 'conv_mgat75pgugjc', '\x5ae7846469391033bc4487c8e475c969', '{"conversation":"conv_mgat75pgugjc","principal":"cancelled","n":3,"call":"call_yeqip64hg7y3_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_yeqip64hg7y3_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_yeqip64hg7y3', '\xfb83708ad3be4cc1f8ed6d4b7fb74cda17bc93f6e30f73d20463f5e47f0e7b18', '\xf0b11e8bcc47f4d7c736f6daa8be64e84e58d5a0144ac77d0ceeb444e1a25045', '\xff6791b03acecc1490e6dfc7c0e5a139453a4b49da0be81e49e7b7a80b61757f', 'conv_mgat75pgugjc', '\x3a5cb42203661fac7368099b7d972df8', '{"conversation":"conv_mgat75pgugjc","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_yeqip64hg7y3', '\xbbf3aac1d31a2a12de019019031ed40e71039d76b589620aa55fe4c69b8b2401', '\xff6791b03acecc1490e6dfc7c0e5a139453a4b49da0be81e49e7b7a80b61757f', '\x104e18c3d7a0821603352f2e05f36e34fcd8b0f45d58878d38f155d22dc3bd67', 'conv_mgat75pgugjc', '\x58225bd9841efcd31c275c8013c22f25', '{"conversation":"conv_mgat75pgugjc","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_gm5jq6t65xet', '\xa56532b87196a6946e78bc2bd27bfc717f21d09202940329357170ec77d76830', '\x104e18c3d7a0821603352f2e05f36e34fcd8b0f45d58878d38f155d22dc3bd67', '\xfa8b4516be43e05ef335a29ff25feedf9cc62f8eacb72d7949be7a0bd8ad8077', 'conv_zj2ixc6s23lp', '\xb5d09446d54a972753c2089d598c9472', '{"conversation":"conv_zj2ixc6s23lp","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_gm5jq6t65xet', '\xfa183567d842c74dc1da44161490f18fd0232220b943ee9056e148d9f0c09fa8', '\xfa8b4516be43e05ef335a29ff25feedf9cc62f8eacb72d7949be7a0bd8ad8077', '\x34e96e63ef3474837477c2a03efb393aa52607f7e9d3133b93cf805892152fda', 'conv_zj2ixc6s23lp', '\x051dab523e3c10dca3d76a83a12b2b29', '{"conversation":"conv_zj2ixc6s23lp","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_gm5jq6t65xet', '\x75ff4d7947984c84dd2e41ab1eeb4c31d8c66ed80719b3a0c56d7624a940305c', '\x34e96e63ef3474837477c2a03efb393aa52607f7e9d3133b93cf805892152fda', '\x5cfdb397c69e85690becf8f515b0a897e5814ef6c95035e55ff985354a266d35', 'conv_zj2ixc6s23lp', '\xac17902c85c4a5c855d6c014d5a030f3', '{"conversation":"conv_zj2ixc6s23lp","principal":"locked","n":3,"call":"call_gm5jq6t65xet_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_gm5jq6t65xet', '\xea54b92c021f525ae59f83c4ba074e70f3b394d28977679f67017165962d0c36', '\x5cfdb397c69e85690becf8f515b0a897e5814ef6c95035e55ff985354a266d35', '\x22eeac87b625af00d703c66e96ec0110e04c40ba3af7d7833fe80bf7323e0b89', 'conv_zj2ixc6s23lp', '\xfd0f74f030f4ad6b51dc659bdaf20ee1', '{"conversation":"conv_zj2ixc6s23lp","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_gm5jq6t65xet', '\x0ba9e087daf9cb9bf0ef1864622cdf3cd2f61681a9715e4d92589a68b4de0b39', '\x22eeac87b625af00d703c66e96ec0110e04c40ba3af7d7833fe80bf7323e0b89', '\xbd2f9d1218e3a11c39093ea88d446115c443c033cdf3cd22cdbb10fc246661cd', 'conv_zj2ixc6s23lp', '\x25ad881a0407a92636524537bc14dc9a', '{"conversation":"conv_zj2ixc6s23lp","principal":"locked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_iqfkunzdy5mg', '\xefb93ccd4557aa1b60750042414de75f3f69347a82b782463b681a60026bb895', '\xbd2f9d1218e3a11c39093ea88d446115c443c033cdf3cd22cdbb10fc246661cd', '\xdfb5e3606aedd781378ba24738c12f151ce90cd2f64e5c942dc3a4adb41ec96f', 'conv_v3wvj3q6kmdz', '\x3bdc4e1a163a1d1f0fc8ffdd78a20be6', '{"conversation":"conv_v3wvj3q6kmdz","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_iqfkunzdy5mg', '\x29a34d30472d75704c1c0d4f761c9c6cc7095340b9a9aa01f8711e30fb70f36a', '\xdfb5e3606aedd781378ba24738c12f151ce90cd2f64e5c942dc3a4adb41ec96f', '\x9406a85b47f61de9b2ea07b0d4829e7f1eb04859c9b4073a9ab6af66b4ef7a94', 'conv_v3wvj3q6kmdz', '\xab7dacb1c5daf1a4cc650077045135bb', '{"conversation":"conv_v3wvj3q6kmdz","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_iqfkunzdy5mg', '\xf7181a441a7be5dbebe119064e49d2530606d9a31c4cafaf05a6677f9a537c53', '\x9406a85b47f61de9b2ea07b0d4829e7f1eb04859c9b4073a9ab6af66b4ef7a94', '\x7af54ee884942e99691da68926d0a2fb15cac34a3c994c9b88b5d716cf5bcd78', 'conv_v3wvj3q6kmdz', '\x7b3c5a713af45be27b450a9084897d44', '{"conversation":"conv_v3wvj3q6kmdz","principal":"unlocked","n":3,"call":"call_iqfkunzdy5mg_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_iqfkunzdy5mg', '\x569ae8df4887bde79f89f2614a27e7c6c3926e5eba52cefc616c6e7e2bf8759b', '\x7af54ee884942e99691da68926d0a2fb15cac34a3c994c9b88b5d716cf5bcd78', '\xb05c98d3fbd35dfb538aea3d4a5e475c16d2ea1cb81bd837b2eaed4dbf5003fc', 'conv_v3wvj3q6kmdz', '\x543620188a48237da23e7358e3b37ca8', '{"conversation":"conv_v3wvj3q6kmdz","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_iqfkunzdy5mg', '\x6322df6f58b8c3a624bf011a93109222d1a6ccf76ee5f96131f754db658d5e78', '\xb05c98d3fbd35dfb538aea3d4a5e475c16d2ea1cb81bd837b2eaed4dbf5003fc', '\xfe6bb14baf4ac1253d8c9942b743d5c0a3dd15b7e1d4c403971b0323238f60ad', 'conv_v3wvj3q6kmdz', '\xd9c1ed7a64ebce80a67a43c3dfe15a2c', '{"conversation":"conv_v3wvj3q6kmdz","principal":"unlocked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_42aapahsqf46', '\x8e2e3db03178cfafc66817e71e1eede73caafe6295f11c650441975ab6bea6df', '\xfe6bb14baf4ac1253d8c9942b743d5c0a3dd15b7e1d4c403971b0323238f60ad', '\x265887afa689c46f067dad864aef6365a643a7e4350dad721a856f5a3e3fa6d4', '', NULL, NULL);
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_42aapahsqf46', '\xa6f5c0b93cdf3ee476b93a1aa3728a32605d47fddadd281822602de2f32938de', '\x265887afa689c46f067dad864aef6365a643a7e4350dad721a856f5a3e3fa6d4', '\xf00d06fbebe4a98513edccc749ee7215772e426a06575be047d67b4c4dea4d50', '', NULL, NULL);
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_42aapahsqf46', '\x356d48c1bcfc6e2c05a6513baa65e8db7d5da6435baec64bb84f861843937df2', '\xf00d06fbebe4a98513edccc749ee7215772e426a06575be047d67b4c4dea4d50', '\x272ca1d3532cd85b245bc436f0ea043e5ecacd624bd3e11a6777ba102249e687', '', NULL, NULL);
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_42aapahsqf46', '\xc9c9765dbed87fad2f451d8f22474478b658f31e094b611a3bff568412cddec2', '\x272ca1d3532cd85b245bc436f0ea043e5ecacd624bd3e11a6777ba102249e687', '\x9dd4bee9a50ad71c848ae939eb553269aae0e3db005c5ffe5e360c0aea5df39b', '', NULL, NULL);
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_42aapahsqf46', '\x24dd7dda8045f2c9388f4e3f40e169919c18f1568e6c944079b28028c073128c', '\x9dd4bee9a50ad71c848ae939eb553269aae0e3db005c5ffe5e360c0aea5df39b', '\x48c5266586855f6408996b42931f219854d55c02c6934e901a71fe312666f245', '', NULL, NULL);
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'resumed', 'run_42aapahsqf46', '\x32e4cc54a4cacc285887fbe8678fc046367b3c5ba78670cb12ef9920736a955a', '\x48c5266586855f6408996b42931f219854d55c02c6934e901a71fe312666f245', '\x3e811d72a9e957ba518170d16e7559512760c5f895613d68ac31f0839b71c02e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_42aapahsqf46', '\x8c4f7b496c71b4591e705b7778745b8304021f19f43b4d4e00f4e51e54a2b587', '\x3e811d72a9e957ba518170d16e7559512760c5f895613d68ac31f0839b71c02e', '\xdfb52107e3949e09424fe916438a5d7dd779ff32611cb297ff090e9bc12a4701', '', NULL, NULL);
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'finished', 'run_42aapahsqf46', '\xf9b19bf805d09e4bf8b456b497ee6253d8a6c1864742ee68b879bba67db4cd5f', '\xdfb52107e3949e09424fe916438a5d7dd779ff32611cb297ff090e9bc12a4701', '\xc4b844c3c07334810728c611e9670b21bdf9c024f28f6d10a0a58ffb28b9afe1', '', NULL, NULL);
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'replied', 'run_42aapahsqf46', '\xe2526581765c5658cb07ef04555e9e3abf143522f8c556e75f3d191f12efc9ea', '\xc4b844c3c07334810728c611e9670b21bdf9c024f28f6d10a0a58ffb28b9afe1', '\x83eb568cd138b4d18ce57d4b166dd52f500e192e0779fc4adab03b23278402e6', '', NULL, NULL);
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'stopped', 'run_42aapahsqf46', '\x05f73da8fe160d793f9bc4d48bee7e1fcf7732b0da068d6aec4a3bfcac0a61f6', '\x83eb568cd138b4d18ce57d4b166dd52f500e192e0779fc4adab03b23278402e6', '\xc6bf0995efafe7893d74be7f8e6e392847167440a0c757bc0f1060ffeb8d28da', '', NULL, NULL);
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'started', 'run_67w56o6bhakx', '\x1a7cb496e7216af315ae6e0693420fcb9c9820f6a2db3d23e2bf2fe7013b6b61', '\xc6bf0995efafe7893d74be7f8e6e392847167440a0c757bc0f1060ffeb8d28da', '\x3c7dc90b131b938c6af4e60a0db46f609451e644af447447365fe3760906e1ba', 'conv_i2tyyhzh2wdk', '\xf4b75f6004337469d1bd74e2201cc133', '{"conversation":"conv_i2tyyhzh2wdk","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'replied', 'run_67w56o6bhakx', '\x468d2df5674d6f5fbb8053bffdfb2f69d46a8c991f5850e5b891057300f3928e', '\x3c7dc90b131b938c6af4e60a0db46f609451e644af447447365fe3760906e1ba', '\x0d98408513571179a6ff6b68c965f77a67a8747bf2ff5b33d70ce85c6d85f77d', 'conv_i2tyyhzh2wdk', '\x8ae8cbd6a8e68f15415d86b56633fde9', '{"conversation":"conv_i2tyyhzh2wdk","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'decided', 'run_67w56o6bhakx', '\x30165c32e55c5ff096b61a4b759e06fd3bdb443733c87055456fbb5eb36155cd', '\x0d98408513571179a6ff6b68c965f77a67a8747bf2ff5b33d70ce85c6d85f77d', '\xb2665fb20a0be68a03fb7af147e346da5d66f8c5c74e61c085483975369913b6', 'conv_i2tyyhzh2wdk', '\x6b5a8918b8215f9b782afb11aaf81fb5', '{"conversation":"conv_i2tyyhzh2wdk","principal":"in_doubt","n":3,"call":"call_67w56o6bhakx_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'finished', 'run_67w56o6bhakx', '\x5ed417ca5299468c2dd19718302707ee1de25ecc70eac4697f418a13cd693e53', '\xb2665fb20a0be68a03fb7af147e346da5d66f8c5c74e61c085483975369913b6', '\xa35a3f0790130474ae40954e0cc6b6222cf65ddabad098f3db497c266b4f7d6e', 'conv_i2tyyhzh2wdk', '\x87ecf7bb1e5d63234f59f5650f95a2da', '{"conversation":"conv_i2tyyhzh2wdk","principal":"in_doubt","n":4,"call":"call_67w56o6bhakx_1","status":"in_doubt","error":"timed out"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'stopped', 'run_67w56o6bhakx', '\x257fa593aae035d80413fac47911d5ca8aea85a4f2d74e349c54775b4a1f14dc', '\xa35a3f0790130474ae40954e0cc6b6222cf65ddabad098f3db497c266b4f7d6e', '\x935ae59de55642f70923059cff4042cd87b0e77d661fcc39c9c55aa9a5383186', 'conv_i2tyyhzh2wdk', '\x774cd6ec014d7253fb448b454f297e74', '{"conversation":"conv_i2tyyhzh2wdk","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_67w56o6bhakx_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'started', 'run_hwgmiye7ccty', '\x62653d2ed963a0fe3d2aa0bf096ed278d2cf7b4c5f684f25aa0baf23227fcc13', '\x935ae59de55642f70923059cff4042cd87b0e77d661fcc39c9c55aa9a5383186', '\x0846c84f599901461e88dac389b0ad575d5f944d4e64da83957876f4bc633974', 'conv_65hxv6k466k7', '\xd3a0973b4b9ff125945454d9f09e3158', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'replied', 'run_hwgmiye7ccty', '\xd88e5a7467990b6d6df92371c4135528069341649012f2d37e79be19cec72036', '\x0846c84f599901461e88dac389b0ad575d5f944d4e64da83957876f4bc633974', '\x78b386cdfddca57cc5dd069bf780f8a6d1526139cf4689c0bf7c84715262328e', 'conv_65hxv6k466k7', '\x7972f3a10d9269ed18d205670b4f39c2', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'decided', 'run_hwgmiye7ccty', '\x701e11625e46f8db25452f07bef27eb10811a0de65e75e10f03a0799a7bc1d94', '\x78b386cdfddca57cc5dd069bf780f8a6d1526139cf4689c0bf7c84715262328e', '\x8c86c913f769ffeb0f4724e47c0dd8b91bf3d9bcf080224c3de2427cfeac7bf5', 'conv_65hxv6k466k7', '\xa34521ccf22a5d4e9febd47ae272bdbc', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":3,"call":"call_hwgmiye7ccty_1","tool":"mail","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.200Z', 'retried', 'run_hwgmiye7ccty', '\x6fefd68dc70ab3c7045dbaa090911a83e191ff423bdb09a6917fd935c760bbf1', '\x8c86c913f769ffeb0f4724e47c0dd8b91bf3d9bcf080224c3de2427cfeac7bf5', '\x2efa67fb04928109cd44800cccc2cc007900c2982bf32837aa457a10652bd52b', 'conv_65hxv6k466k7', '\x1e2f249dfff3cbc1d0d8dfeef0e86259', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":4,"call":"call_hwgmiye7ccty_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:01.200Z', 'retried', 'run_hwgmiye7ccty', '\xb23d5d71e6668e9b5211f357042f19fe5742c67287e2e73129a8ea82fbcf041b', '\x2efa67fb04928109cd44800cccc2cc007900c2982bf32837aa457a10652bd52b', '\x51539c78f5934dca5b3805e85964154b2f518d78c8ea1321b8ba1d2d5715e686', 'conv_65hxv6k466k7', '\xc8d90da15ae3aa4eb6b2f5e6d891f8b5', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":5,"call":"call_hwgmiye7ccty_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:01.200Z', 'finished', 'run_hwgmiye7ccty', '\xf34931f0c0c6dfdd11d2adb45d3a61cacb78939b51f23a39150c6f2a85050d2b', '\x51539c78f5934dca5b3805e85964154b2f518d78c8ea1321b8ba1d2d5715e686', '\xa5096afce6c88873c3864ba45ded3aaa738424fbc9542427fae9eb974d561541', 'conv_65hxv6k466k7', '\x8cf44ae94955e99891d139636d8263f2', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":6,"call":"call_hwgmiye7ccty_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:01.200Z', 'stopped', 'run_hwgmiye7ccty', '\x772560d6ccbe92076fedcdb710860d4da730b8fc50f5706a9ee349e8e6e7704c', '\xa5096afce6c88873c3864ba45ded3aaa738424fbc9542427fae9eb974d561541', '\xcf73b4bddff73964826fabe98e41431252001ff88d42efa08abeb96eea86d4d8', 'conv_65hxv6k466k7', '\xfa7a1e91dd1f807f8b90b5cf39013e97', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_hwgmiye7ccty_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:01.200Z', 'resolved', 'run_hwgmiye7ccty', '\xc60096bc6c23eb339141f9f033dd2d8c0dbe1d304b0623de62fe3c3e901dd507', '\xcf73b4bddff73964826fabe98e41431252001ff88d42efa08abeb96eea86d4d8', '\xb1c1c994a8c3e39e97cf9677fc4a4dace549a7c32fa580b85cf928e83d5b9607', 'conv_65hxv6k466k7', '\xb96b4fcb49d06229929ec3daf47a0b5f', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":8,"call":"call_hwgmiye7ccty_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:01.200Z', 'resumed', 'run_hwgmiye7ccty', '\x93f3ea628633033207e9455eb33b91bc3fc5913933a1a6048a4b9106b96b96db', '\xb1c1c994a8c3e39e97cf9677fc4a4dace549a7c32fa580b85cf928e83d5b9607', '\x1768507b25d4377a30231ffa30a08672760217224e87a2013cdfe9dd7d00e526', 'conv_65hxv6k466k7', '\x1634d1843ba40a16c65f2eb50bc22c8d', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:01.200Z', 'replied', 'run_hwgmiye7ccty', '\xe753e21a90f5c010244dfc13cdb2da628ba8aff981434d8ebff30cfa641baffc', '\x1768507b25d4377a30231ffa30a08672760217224e87a2013cdfe9dd7d00e526', '\x8a5391efafef5f41d1ad964c86a614117894e8e51d93613a99ca6e12b229b9ca', 'conv_65hxv6k466k7', '\x9d2a9428df52a1a3d7f551ffb0099457', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:01.200Z', 'stopped', 'run_hwgmiye7ccty', '\xe34a8e12f3692a69fa00a7c5c809715bfebff08e9d0e71e1655235ddc6ac9436', '\x8a5391efafef5f41d1ad964c86a614117894e8e51d93613a99ca6e12b229b9ca', '\x73df9cbe1d8d92f3a6fc773e450fdf57985b7288702cfa74f223ae1ff3742601', 'conv_65hxv6k466k7', '\x547c62109446c87199823f209b1eae75', '{"conversation":"conv_65hxv6k466k7","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\x949070a4b80d59a40811d78950f91144dd016d878dd8832b75a2bc33d1d789b4', '\x73df9cbe1d8d92f3a6fc773e450fdf57985b7288702cfa74f223ae1ff3742601', '\x41a37da4f3091bcb0c829cb633519015d0f197045bcb1041515b910734e09a9e', '053b2966891ebb6c7847d49144936ad0', '\x4b7398e78b9cf2dcef3987940b8b916c', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:01.200Z', 'erased', '', '\x95693d72465fe13dffba25b5071a27501ed8dbc6edbac180b2fb0c27f7ebec01', '\x41a37da4f3091bcb0c829cb633519015d0f197045bcb1041515b910734e09a9e', '\xcd894b351c6d1ff25e36bc9ce216fb1c27c344bf29f920a73fc2f2ada00ca968', '', '\xfb1fc1465ac52ba2a375a4b78510299f', '{"erased":[[38,47]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:01.200Z', 'paused', '', '\x9d24981e94b13d64e2853ee112914419e439dab03dbfdf6e0932fec2877cac11', '\xcd894b351c6d1ff25e36bc9ce216fb1c27c344bf29f920a73fc2f2ada00ca968', '\xc4de13805bac0270629be36b1f2f7ef0716efe03862aa39453196166e2de042c', '', '\xb46eaba25bd085e88187737a2e595549', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');

INSERT INTO bridle.format VALUES (1);

INSERT INTO bridle.locks VALUES ('b59de5190185e12a345e7de526a256fe', 'run_67w56o6bhakx', 'call_67w56o6bhakx_1', 'in_doubt');

INSERT INTO bridle.open_approvals VALUES (21, 'apr_sj2embfbv23i_1', 'run_sj2embfbv23i', 946944000000);

INSERT INTO bridle.pauses VALUES ('shop', 'mail');

INSERT INTO bridle.policies VALUES ('e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f', 'shop', 0);

INSERT INTO bridle.runs VALUES (1, 'run_u5gswwc2t7dy', 'conv_cokfyfqk4j77', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (9, 'run_5obgljn53s6q', 'conv_ascrn6eu5ckv', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (19, 'run_sj2embfbv23i', 'conv_oyexp6dnludc', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (23, 'run_yeqip64hg7y3', 'conv_mgat75pgugjc', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (28, 'run_gm5jq6t65xet', 'conv_zj2ixc6s23lp', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (33, 'run_iqfkunzdy5mg', 'conv_v3wvj3q6kmdz', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (48, 'run_67w56o6bhakx', 'conv_i2tyyhzh2wdk', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (53, 'run_hwgmiye7ccty', 'conv_65hxv6k466k7', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false);

INSERT INTO bridle.standings VALUES ('c10b2b5bc3d5e463e18b7fdd4aef47ca', 'locked', 100, true);

ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY bridle.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (bucket, at_ms, seq);

ALTER TABLE ONLY bridle.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);

ALTER TABLE ONLY bridle.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY bridle.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);

ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_call_id_key UNIQUE (call_id);

ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_pkey PRIMARY KEY (name);

ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_id_key UNIQUE (id);

ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY bridle.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (target, seq);

ALTER TABLE ONLY bridle.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (agent, tool);

ALTER TABLE ONLY bridle.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (digest);

ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_pkey PRIMARY KEY (name);

ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_run_key UNIQUE (run);

ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);

ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY bridle.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (subject);

CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);

CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);

CREATE INDEX open_approvals_by_expiry ON bridle.open_approvals USING btree (expires_ms);

CREATE INDEX open_approvals_by_run ON bridle.open_approvals USING btree (run);

CREATE INDEX outbox_by_due ON bridle.outbox USING btree (target, due_ms);

CREATE INDEX runs_by_conversation ON bridle.runs USING btree (conversation);

CREATE INDEX runs_by_principal ON bridle.runs USING btree (principal, seq);

CREATE INDEX runs_by_state ON bridle.runs USING btree (state, seq);

CREATE INDEX runs_ready ON bridle.runs USING btree (seq) WHERE ready;

