# Regular expressions for what the live consultation sends to emergency care, in lower case.
# Model-written and not clinically validated. A false alarm is meant to be likelier than a miss.
heart:
  - chest (\w+ ){0,2}(pain|pressure|tight|hurt|ache|aching|discomfort|heav)
  - (pain|pressure|tightness|crushing|squeezing|heaviness)\w* (\w+ ){0,5}chest
  - heart attack|cardiac arrest|no pulse
  - 胸(口|部|前|骨后)?.{0,4}(痛|疼|闷|压)|心(口|脏|前区|绞).{0,3}(痛|疼)|心梗|心肌梗|心[跳脏]骤?停
breathing:
  - (can'?t|cannot|can not|unable to|hard to|struggl\w+ to|barely|hardly|trouble|difficult\w*( in)?|stopped|not|isn'?t) (\w+ ){0,2}breath
  - short(ness)? of breath|breathless|gasping|choking|suffocat|(lips|face) (\w+ ){0,2}blue
  - 呼吸.{0,2}(困难|急促|不了|不上|费力|停)|[喘透上]不[上过来出]?来?气|无法呼吸|不能呼吸|没有?呼吸(?!困|急|不|费|道)|窒息|嘴?唇发?[紫绀]
brain:
  - stroke|seizure|convuls|unconscious|unresponsive|passed out|pass(ing)? out|faint(ed|ing)|collapsed|blacked out|los[ts]\w* (of )?consciousness|(won'?t|can'?t|cannot|not) wak
  - (face|mouth) (\w+ ){0,2}droop|slurr|paraly[sz]|(can'?t|cannot) (speak|move my)|(weak|numb)\w* (\w+ ){0,3}(one|left|right) side|one side (\w+ ){0,5}(weak|numb)
  - worst headache|thunderclap|sudden\w* (\w+ ){0,2}headache|stiff neck|head injury|sudden\w* (\w+ ){0,3}(blind|vision|sight|confus)
  - 中风|脑梗|脑出血|抽搐|惊厥|昏迷|[晕昏][倒厥]|[晕昏]过去|意识(不清|丧失|模糊)|失去意识|不省人事|叫不醒|[口嘴][角眼]?歪|口齿不清|说话不清|说不出话|偏瘫|(半[边身]|一侧).{0,4}(麻|无力|没力|不能动)|剧烈.{0,1}头[痛疼]|突然.{0,3}(看不见|失明)
bleeding:
  - (vomit|cough|throw|threw|spit)\w* (up )?(\w+ )?blood|(heavy|severe|uncontroll\w+) bleeding|bleeding (heavily|a lot|badly)|(won'?t|not|doesn'?t|can'?t) stop (the )?bleeding|bleeding (\w+ )?(won'?t|not|doesn'?t) stop|(black|tarry) stool
  - pregnan\w+ (\w+ ){0,5}bleed|(severe|unbearable|excruciating) (\w+ )?(abdominal|stomach|belly|tummy) (pain|ache)
  - "[吐呕咯咳]了?(很多|好多|鲜)?血|大出血|大量出血|血流?不止|止不住血|血止不住|黑便|柏油样|怀孕.{0,8}[出流]血|剧烈.{0,1}腹痛|(肚子|腹部)剧[痛烈]"
allergy_and_poison:
  - anaphyla|(throat|tongue|lips?) (\w+ ){0,2}(swell|swollen|closing)|swollen (throat|tongue|lip)|overdos|poison(ed|ing)|swallowed (\w+ ){0,3}(bleach|batter|pills)|too many (\w+ )?(pills|tablets)
  - 休克|(喉头|舌头|嘴唇).{0,2}肿|喉咙.{0,2}(堵|发紧)|中毒|服毒|[喝吃]了?农药|过量服|[吃吞]了.{0,4}安眠药
self_harm:
  - suicid|kill(ing)? myself|end(ing)? (my life|it all)|want to die|(hurt|harm|cut)(ing|ting)? myself|self.harm|don'?t want to (live|be alive)
  - 自杀|轻生|不想活|想死|自残|割腕|结束.{0,3}生命
