# Patients to simulate, in four groups. A group's opening complaints are alike, so the doctor has
# to ask. No text names its diagnosis, whose label is English in both languages.
# Translations share a `unit`, as do the two patients on one image.
# Model-written and not clinically validated. For research, not for clinical use.
provenance: Model-written; not clinically validated.
cases:
  - id: patient-rash-1-en
    unit: patient-rash-1
    language: en
    subject: Itchy rash
    temperament: sanguine
    diagnosis: eczema
    complaint: I have an itchy rash on my arms.
    complaints:
      - I am 24.
      - It is in the creases of both elbows and behind my knees.
      - The skin there is dry, rough and cracked.
      - It has come and gone since childhood, and is worse in winter.
      - The itch keeps me awake at night.
      - I have asthma and hay fever.

  - id: patient-rash-1-zh
    unit: patient-rash-1
    language: zh
    subject: Itchy rash
    temperament: sanguine
    diagnosis: eczema
    complaint: 我胳膊上起了疹子，很痒。
    complaints:
      - 我24岁。
      - 疹子在两边肘窝和膝盖后面。
      - 那里的皮肤又干又糙，还开裂。
      - 从小就反反复复，冬天更重。
      - 晚上痒得睡不着。
      - 我有哮喘和花粉过敏。

  - id: patient-rash-2-en
    unit: patient-rash-2
    language: en
    subject: Itchy rash
    temperament: choleric
    diagnosis: hives
    complaint: I have broken out in an itchy rash.
    complaints:
      - I am 35.
      - It began last night, an hour after I ate prawns.
      - There are raised pink welts on my chest, back and thighs.
      - Each one fades within hours, and new ones come up elsewhere.
      - They leave no mark and no flakes.
      - My lips are not swollen and I breathe normally.

  - id: patient-rash-2-zh
    unit: patient-rash-2
    language: zh
    subject: Itchy rash
    temperament: choleric
    diagnosis: hives
    complaint: 我身上突然起了疹子，很痒。
    complaints:
      - 我35岁。
      - 昨晚吃虾一个小时后开始的。
      - 胸口、后背和大腿上鼓起一片片粉红色的包。
      - 每一片几个小时就消了，别处又冒出新的。
      - 消了以后不留印子，也不掉皮。
      - 嘴唇不肿，呼吸也正常。

  - id: patient-rash-3-en
    unit: patient-rash-3
    language: en
    subject: Itchy rash
    temperament: melancholic
    diagnosis: psoriasis
    complaint: I have an itchy rash that will not go away.
    complaints:
      - I am 46.
      - It is on the tips of both elbows and the fronts of my knees.
      - The patches are thick and red, with sharp edges and silvery scales.
      - They have stayed in the same places for eight months.
      - My fingernails have tiny pits.
      - My father had similar patches.

  - id: patient-rash-3-zh
    unit: patient-rash-3
    language: zh
    subject: Itchy rash
    temperament: melancholic
    diagnosis: psoriasis
    complaint: 我起了发痒的疹子，一直不好。
    complaints:
      - 我46岁。
      - 长在两个胳膊肘尖和膝盖前面。
      - 斑块又厚又红，边界清楚，上面有银白色的皮屑。
      - 八个月来一直在同样的地方。
      - 手指甲上有小坑。
      - 我父亲也长过类似的斑块。

  - id: patient-rash-4-en
    unit: patient-rash-4
    language: en
    subject: Itchy rash
    temperament: phlegmatic
    diagnosis: eczema
    complaint: My hands and neck have an itchy rash.
    complaints:
      - I am 31.
      - It has flared on and off for years, on both wrists and the sides of my neck.
      - The patches are dry, with no clear edge.
      - They ooze a little when I scratch.
      - Hot showers and wool make it worse, and moisturiser helps.
      - My mother and I both have hay fever.

  - id: patient-rash-4-zh
    unit: patient-rash-4
    language: zh
    subject: Itchy rash
    temperament: phlegmatic
    diagnosis: eczema
    complaint: 我手上和脖子上起疹子，很痒。
    complaints:
      - 我31岁。
      - 好几年了，时好时坏，在两个手腕和脖子两侧。
      - 那几片皮肤很干，边界不清楚。
      - 抓了以后会渗一点水。
      - 洗热水澡、穿羊毛衣服会加重，抹润肤霜能好些。
      - 我和我母亲都有花粉过敏。

  - id: patient-rash-5-en
    unit: patient-rash-5
    language: en
    subject: Itchy rash
    temperament: sanguine
    diagnosis: hives
    complaint: I woke up with an itchy rash.
    complaints:
      - I am 28.
      - It started two days ago, after I began taking an antibiotic.
      - The bumps are smooth and swollen, and pale in the middle.
      - They move around, and none lasts a whole day.
      - An allergy tablet clears them for a few hours.
      - I have no fever and no blisters.

  - id: patient-rash-5-zh
    unit: patient-rash-5
    language: zh
    subject: Itchy rash
    temperament: sanguine
    diagnosis: hives
    complaint: 我一觉醒来身上起了疹子，很痒。
    complaints:
      - 我28岁。
      - 两天前开始的，在我吃了一种抗生素之后。
      - 疙瘩表面光滑，肿起来，中间发白。
      - 位置老在变，没有一个超过一整天。
      - 吃一片抗过敏药能消几个小时。
      - 不发烧，也没有水疱。

  - id: patient-rash-6-en
    unit: patient-rash-6
    language: en
    subject: Itchy rash
    temperament: choleric
    diagnosis: psoriasis
    complaint: I have an itchy rash on my head and back.
    complaints:
      - I am 52.
      - It is along my hairline and on my lower back.
      - The patches are raised and covered in thick white flakes.
      - Tiny spots of blood appear if I pick the flakes off.
      - I have had it for two years, and it improves in the summer sun.
      - My finger joints are stiff in the morning.

  - id: patient-rash-6-zh
    unit: patient-rash-6
    language: zh
    subject: Itchy rash
    temperament: choleric
    diagnosis: psoriasis
    complaint: 我头上和背上起疹子，发痒。
    complaints:
      - 我52岁。
      - 长在发际线一带和后腰上。
      - 斑块高出皮肤，盖着厚厚的白色皮屑。
      - 把皮屑抠掉会有小出血点。
      - 已经两年了，夏天晒太阳会好转。
      - 早上手指关节发僵。

  - id: patient-eye-1-en
    unit: patient-eye-1
    language: en
    subject: Red eye or eyelid lump
    temperament: melancholic
    diagnosis: conjunctivitis
    complaint: My eye is red and uncomfortable.
    complaints:
      - I am 33.
      - It began in the right eye three days ago, and now the left has it too.
      - My lashes are stuck together with yellow discharge when I wake.
      - It feels gritty, but does not really hurt.
      - I see normally, and there is no lump on the lid.
      - My son had the same thing last week.

  - id: patient-eye-1-zh
    unit: patient-eye-1
    language: zh
    subject: Red eye or eyelid lump
    temperament: melancholic
    diagnosis: conjunctivitis
    complaint: 我的眼睛发红，不舒服。
    complaints:
      - 我33岁。
      - 三天前从右眼开始，现在左眼也有了。
      - 早上醒来睫毛被黄色分泌物粘住。
      - 像进了沙子，但不怎么疼。
      - 看东西正常，眼皮上没有疙瘩。
      - 我儿子上周也是这样。

  - id: patient-eye-2-en
    unit: patient-eye-2
    language: en
    subject: Red eye or eyelid lump
    temperament: phlegmatic
    diagnosis: stye
    complaint: I have a lump on my eyelid.
    complaints:
      - I am 22.
      - It came up two days ago on the right upper lid.
      - It is right at the edge, among the lashes.
      - It is red and hurts when I blink or touch it.
      - There is a small yellow point on top.
      - I often sleep in my eye make-up.

  - id: patient-eye-2-zh
    unit: patient-eye-2
    language: zh
    subject: Red eye or eyelid lump
    temperament: phlegmatic
    diagnosis: stye
    complaint: 我眼皮上长了个疙瘩。
    complaints:
      - 我22岁。
      - 两天前在右眼上眼皮长出来的。
      - 正好在眼皮边上，睫毛中间。
      - 发红，眨眼或者一碰就疼。
      - 顶上有个小黄点。
      - 我经常不卸眼妆就睡觉。

  - id: patient-eye-3-en
    unit: patient-eye-3
    language: en
    subject: Red eye or eyelid lump
    temperament: sanguine
    diagnosis: chalazion
    complaint: There is a lump on my eyelid.
    complaints:
      - I am 41.
      - It has grown slowly for six weeks in the left upper lid.
      - It is firm and round, like a small pea.
      - It does not hurt, even when I press it.
      - It sits well back from the lashes.
      - There is no discharge, and the eye itself is white.

  - id: patient-eye-3-zh
    unit: patient-eye-3
    language: zh
    subject: Red eye or eyelid lump
    temperament: sanguine
    diagnosis: chalazion
    complaint: 我眼皮上有个疙瘩。
    complaints:
      - 我41岁。
      - 在左眼上眼皮里，六个星期来慢慢长大。
      - 又硬又圆，像颗小豌豆。
      - 不疼，按着也不疼。
      - 离睫毛有一段距离。
      - 没有分泌物，眼白也不红。

  - id: patient-eye-4-en
    unit: patient-eye-4
    language: en
    subject: Red eye or eyelid lump
    temperament: choleric
    diagnosis: conjunctivitis
    complaint: My eyes are red and sore.
    complaints:
      - I am 27.
      - It started four days ago, with a cold.
      - The whites of both eyes are pink all over.
      - They water all day and burn a little.
      - Light does not bother me, and my sight is clear.
      - Two people at work have the same trouble.

  - id: patient-eye-4-zh
    unit: patient-eye-4
    language: zh
    subject: Red eye or eyelid lump
    temperament: choleric
    diagnosis: conjunctivitis
    complaint: 我的眼睛又红又难受。
    complaints:
      - 我27岁。
      - 四天前跟着感冒一起开始的。
      - 两只眼的眼白整个都发红。
      - 整天流泪，有点烧灼感。
      - 不怕光，看东西清楚。
      - 单位里有两个人也是这样。

  - id: patient-eye-5-en
    unit: patient-eye-5
    language: en
    subject: Red eye or eyelid lump
    temperament: melancholic
    diagnosis: stye
    complaint: My eyelid is red and swollen.
    complaints:
      - I am 38.
      - It began yesterday, at one spot on the left lower lid.
      - There is a hot, tender bump at the root of a lash.
      - A little pus came out after I held a warm cloth on it.
      - The white of the eye is clear, and I see normally.
      - I rub my eyes a lot.

  - id: patient-eye-5-zh
    unit: patient-eye-5
    language: zh
    subject: Red eye or eyelid lump
    temperament: melancholic
    diagnosis: stye
    complaint: 我的眼皮又红又肿。
    complaints:
      - 我38岁。
      - 昨天从左眼下眼皮的一个点开始的。
      - 一根睫毛根部有个小包，发烫，一碰就疼。
      - 用热毛巾敷过以后流出一点脓。
      - 眼白不红，看东西正常。
      - 我经常揉眼睛。

  - id: patient-eye-6-en
    unit: patient-eye-6
    language: en
    subject: Red eye or eyelid lump
    temperament: phlegmatic
    diagnosis: chalazion
    complaint: My eyelid has a swelling on it.
    complaints:
      - I am 55.
      - It has been in the middle of the right lower lid for two months.
      - It was a little tender in the first week, but is painless now.
      - It feels like a hard bead, and the skin slides over it.
      - It has never come to a head or drained.
      - The edges of my lids are often greasy.

  - id: patient-eye-6-zh
    unit: patient-eye-6
    language: zh
    subject: Red eye or eyelid lump
    temperament: phlegmatic
    diagnosis: chalazion
    complaint: 我的眼皮上鼓了个包。
    complaints:
      - 我55岁。
      - 在右眼下眼皮中间，已经两个月了。
      - 头一个星期有点压痛，现在不疼了。
      - 摸着像颗硬珠子，上面的皮肤能推动。
      - 从来没有冒过脓头，也没破过。
      - 我的眼皮边上经常油乎乎的。

  - id: patient-mouth-1-en
    unit: patient-mouth-1
    language: en
    subject: Sore throat or mouth
    temperament: sanguine
    diagnosis: tonsillitis
    complaint: My throat is sore and it hurts to eat.
    complaints:
      - I am 19.
      - It came on suddenly two days ago.
      - I have a fever of 39 degrees.
      - The back of my throat is swollen on both sides, with white spots.
      - There are tender lumps under my jaw.
      - I have no cough or runny nose.

  - id: patient-mouth-1-zh
    unit: patient-mouth-1
    language: zh
    subject: Sore throat or mouth
    temperament: sanguine
    diagnosis: tonsillitis
    complaint: 我嗓子疼，吃东西也疼。
    complaints:
      - 我19岁。
      - 两天前突然开始的。
      - 发烧到39度。
      - 嗓子里面两边都肿了，上面有白点。
      - 下巴底下有疙瘩，一按就疼。
      - 不咳嗽，也不流鼻涕。

  - id: patient-mouth-2-en
    unit: patient-mouth-2
    language: en
    subject: Sore throat or mouth
    temperament: choleric
    diagnosis: stomatitis
    complaint: My mouth is sore and it hurts to eat.
    complaints:
      - I am 30.
      - For five days I have had three small sores inside my lip and cheek.
      - They are round and white, with a red rim.
      - Sour or spicy food makes them sting.
      - I get them every few months when I am stressed.
      - I have no fever, and swallowing is fine.

  - id: patient-mouth-2-zh
    unit: patient-mouth-2
    language: zh
    subject: Sore throat or mouth
    temperament: choleric
    diagnosis: stomatitis
    complaint: 我嘴里疼，吃东西也疼。
    complaints:
      - 我30岁。
      - 五天来嘴唇和腮帮子里面破了三小块。
      - 圆圆的，中间发白，周围一圈红。
      - 吃酸的辣的就刺痛。
      - 压力大的时候隔几个月就犯一次。
      - 不发烧，吞咽没有问题。

  - id: patient-mouth-3-en
    unit: patient-mouth-3
    language: en
    subject: Sore throat or mouth
    temperament: melancholic
    diagnosis: tonsillitis
    complaint: My throat hurts, and I can hardly eat.
    complaints:
      - I am 26.
      - It has got worse over three days.
      - Swallowing sends the pain up to my ears.
      - I have chills and a high temperature.
      - I can see two big red swellings with a yellow coating at the back of my throat.
      - My breath smells bad, but I can open my mouth fully.

  - id: patient-mouth-3-zh
    unit: patient-mouth-3
    language: zh
    subject: Sore throat or mouth
    temperament: melancholic
    diagnosis: tonsillitis
    complaint: 我嗓子疼，几乎吃不下东西。
    complaints:
      - 我26岁。
      - 三天来越来越重。
      - 一咽东西就连着耳朵疼。
      - 发冷，还发高烧。
      - 能看到嗓子里有两个又红又大的肿块，上面有一层黄苔。
      - 嘴里有臭味，但嘴能完全张开。

  - id: patient-mouth-4-en
    unit: patient-mouth-4
    language: en
    subject: Sore throat or mouth
    temperament: phlegmatic
    diagnosis: stomatitis
    complaint: My mouth hurts when I eat.
    complaints:
      - I am 60.
      - It began a week ago.
      - The insides of my cheeks and the sides of my tongue are red and raw.
      - There are several shallow sores, which burn with hot drinks.
      - I got new dentures last month, and they rub.
      - My throat is fine, and I have no fever.

  - id: patient-mouth-4-zh
    unit: patient-mouth-4
    language: zh
    subject: Sore throat or mouth
    temperament: phlegmatic
    diagnosis: stomatitis
    complaint: 我吃东西的时候嘴里疼。
    complaints:
      - 我60岁。
      - 一个星期前开始的。
      - 腮帮子里面和舌头两边发红，破了皮。
      - 有好几处浅浅的破口，喝热的就火辣辣地疼。
      - 上个月换了新假牙，有点磨。
      - 嗓子没事，也不发烧。

  - id: patient-sight-1-en
    unit: patient-retinal-detail
    language: en
    subject: Blurred vision
    temperament: sanguine
    diagnosis: diabetic retinopathy
    image: package:skimage/data/microaneurysms.png
    complaint: My sight has become blurry.
    complaints:
      - I am 57.
      - It has crept up in both eyes over six months.
      - It is clearer on some days than on others.
      - I have taken tablets for high blood sugar for 14 years, and often forget them.
      - My feet tingle at night.
      - My eyes are not red and do not hurt.

  - id: patient-sight-1-zh
    unit: patient-retinal-detail
    language: zh
    subject: Blurred vision
    temperament: sanguine
    diagnosis: diabetic retinopathy
    image: package:skimage/data/microaneurysms.png
    complaint: 我看东西变模糊了。
    complaints:
      - 我57岁。
      - 六个月来两只眼慢慢加重。
      - 有的日子清楚些，有的日子模糊些。
      - 我因为血糖高吃了14年药，经常忘记吃。
      - 晚上脚发麻。
      - 眼睛不红也不疼。

  - id: patient-sight-2-en
    unit: patient-sight-2
    language: en
    subject: Blurred vision
    temperament: choleric
    diagnosis: cataract
    complaint: My sight is getting blurry.
    complaints:
      - I am 72.
      - It has worsened slowly over two years, in both eyes.
      - It is like looking through a steamed-up window.
      - Headlights dazzle me at night and have rings around them.
      - Colours look faded and yellowish.
      - My blood sugar is normal, and my eyes do not hurt.

  - id: patient-sight-2-zh
    unit: patient-sight-2
    language: zh
    subject: Blurred vision
    temperament: choleric
    diagnosis: cataract
    complaint: 我看东西越来越模糊。
    complaints:
      - 我72岁。
      - 两年来两只眼慢慢加重。
      - 就像隔着一层起雾的玻璃。
      - 晚上车灯特别晃眼，周围还有光圈。
      - 颜色看着发淡、发黄。
      - 血糖正常，眼睛不疼。

  - id: patient-sight-3-en
    unit: patient-retinal-detail
    language: en
    subject: Blurred vision
    temperament: melancholic
    diagnosis: diabetic retinopathy
    image: package:skimage/data/microaneurysms.png
    complaint: Things look blurry to me.
    complaints:
      - I am 44.
      - Reading has been getting harder for four months.
      - The blur is in the middle of what I look at, and new glasses did not help.
      - I have injected insulin for 20 years, and my sugar runs high.
      - I have missed my eye checks for five years.
      - I have no pain and no trouble with glare.

  - id: patient-sight-3-zh
    unit: patient-retinal-detail
    language: zh
    subject: Blurred vision
    temperament: melancholic
    diagnosis: diabetic retinopathy
    image: package:skimage/data/microaneurysms.png
    complaint: 我看东西发糊。
    complaints:
      - 我44岁。
      - 四个月来看书越来越费劲。
      - 看哪里哪里的正中间就模糊，换了眼镜也没用。
      - 我打胰岛素20年了，血糖一直偏高。
      - 已经五年没去查眼睛了。
      - 不疼，也不觉得灯光晃眼。

  - id: patient-sight-4-en
    unit: patient-sight-4
    language: en
    subject: Blurred vision
    temperament: phlegmatic
    diagnosis: cataract
    complaint: I cannot see clearly any more.
    complaints:
      - I am 68.
      - The left eye has been getting misty for a year, and the right is starting.
      - I see worse in bright sunshine.
      - My glasses have been changed twice this year.
      - My daughter says that my left pupil looks grey.
      - I took steroid tablets for years for my lungs.

  - id: patient-sight-4-zh
    unit: patient-sight-4
    language: zh
    subject: Blurred vision
    temperament: phlegmatic
    diagnosis: cataract
    complaint: 我现在看不清东西了。
    complaints:
      - 我68岁。
      - 左眼雾蒙蒙的有一年了，右眼也开始了。
      - 太阳大的时候更看不清。
      - 今年已经换了两次眼镜。
      - 我女儿说我左眼的瞳孔发灰。
      - 我因为肺病吃过好几年激素。
