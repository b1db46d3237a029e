# Names of diagnoses, model-written. See docs/diagnoses.md.
#
#   diagnosis: {en: other names, zh: Chinese names, kind_of: broader diagnoses}
#
# Names are parted by commas. Case, hyphens, plurals, possessives, British spellings and traditional
# characters need no entries of their own. A diagnosis counts as the one it is a `kind_of` when it
# is not a label itself. List a disease whose name holds another's (herpes zoster, 疱疹样皮炎) even
# if it is never a label: the longest name wins, so it is then not taken for the shorter.
version: 1
diagnoses:
  # The 34 of 3MDBench
  eczema:
    en: atopic dermatitis, atopic eczema, eczematous dermatitis, eczematous rash, eczematous eruption, AD
    zh: 湿疹, 特应性皮炎, 异位性皮炎, 特应性湿疹, 遗传过敏性皮炎, 湿疹样皮炎, 奶癣
    kind_of: dermatitis
  hives:
    en: urticaria, nettle rash, urticarial rash, urticarial reaction
    zh: 荨麻疹, 风疹块, 风团, 风疙瘩, 寻麻疹, 瘾疹
    kind_of: allergic reaction
  herpes:
    en: herpes simplex, herpes simplex virus, HSV, HSV-1, HSV-2, herpetic infection, herpesvirus infection
    zh: 疱疹, 单纯疱疹, 单纯性疱疹, 单纯疱疹病毒
    kind_of: viral infection
  allergic contact dermatitis:
    en: ACD, allergic contact eczema, contact allergy, contact allergic dermatitis, contact dermatitis allergic, allergic dermatitis, poison ivy, poison oak, poison ivy dermatitis, rhus dermatitis, nickel allergy, nickel dermatitis
    zh: 过敏性接触性皮炎, 变应性接触性皮炎, 变态反应性接触性皮炎, 接触性过敏性皮炎, 过敏性接触皮炎, 接触过敏性皮炎, 过敏性皮炎, 接触性过敏
    kind_of: contact dermatitis, allergic reaction
  contact dermatitis:
    en: contact eczema
    zh: 接触性皮炎, 接触皮炎, 接触性湿疹
    kind_of: dermatitis
  seborrheic dermatitis:
    en: seborrheic eczema, seborrhea, seb derm, dandruff, cradle cap
    zh: 脂溢性皮炎, 脂溢性湿疹, 脂漏性皮炎, 脂漏性皮肤炎, 溢脂性皮炎
    kind_of: dermatitis
  rosacea:
    en: acne rosacea, couperose, rhinophyma
    zh: 玫瑰痤疮, 酒渣鼻, 酒糟鼻, 酒糟性皮炎, 酒渣性痤疮, 红斑痤疮
  conjunctivitis:
    en: pink eye, pinkeye
    zh: 结膜炎, 红眼病, 眼结膜炎
  tonsillitis:
    en: tonsilitis, pharyngotonsillitis, tonsillopharyngitis, tonsil infection, tonsillar infection, infected tonsils, inflamed tonsils, inflammation of the tonsils
    zh: 扁桃体炎, 扁桃腺炎, 扁桃体发炎, 扁桃腺发炎, 乳蛾
  chronic lichen:
    en: lichen simplex chronicus, lichen simplex, chronic lichen simplex, lichen chronicus, neurodermatitis, LSC
    zh: 慢性单纯性苔藓, 慢性单纯苔藓, 慢性苔藓, 单纯性苔藓, 神经性皮炎
  keratosis pilaris:
    en: follicular keratosis, chicken skin, lichen pilaris, KP
    zh: 毛周角化, 毛周角化病, 毛发角化病, 毛囊角化症, 毛发苔藓, 鸡皮肤, 毛孔角化症
  molluscum contagiosum:
    en: molluscum, mollusca, water warts
    zh: 传染性软疣, 软疣, 水瘊子
    kind_of: viral infection
  lichen planus:
    en: lichen ruber planus, lichen ruber, OLP
    zh: 扁平苔藓, 扁平红苔藓
  periodontitis:
    en: periodontal disease, parodontitis, pyorrhea, periodontosis, advanced gum disease
    zh: 牙周炎, 牙周病
    kind_of: gum disease
  caries:
    en: dental caries, tooth decay, dental decay, decayed tooth, dental cavity, tooth cavity, cavity, carious lesion, carious tooth
    zh: 龋齿, 龋病, 蛀牙, 虫牙, 龋坏, 龋洞, 深龋, 中龋, 浅龋
  psoriasis:
    en: psoriasis vulgaris
    zh: 银屑病, 牛皮癣, 干癣, 寻常型银屑病
  ingrown nail:
    en: ingrown toenail, ingrown toe nail, ingrown fingernail, ingrown big toenail, ingrowing nail, ingrowing toenail, in-grown nail, in-grown toenail, onychocryptosis, unguis incarnatus
    zh: 嵌甲, 内生甲, 嵌趾甲, 趾甲内生, 指甲内生, 嵌甲性甲沟炎
  stye:
    en: sty, hordeolum, hordeola
    zh: 麦粒肿, 睑腺炎, 针眼
  acne:
    en: acne vulgaris, pimples, zits
    zh: 痤疮, 寻常痤疮, 青春痘, 粉刺, 痘痘, 暗疮
  onychomycosis:
    en: tinea unguium, nail fungus, toenail fungus, fingernail fungus, fungal nail, fungal toenail, fungal nail infection, fungal toenail infection, nail fungal infection, toenail fungal infection, fungal infection of the nail, fungal infection of the toenail, fungal infection of the fingernail, fungal infection in the nail, fungal infection in the toenail, nail mycosis, ringworm of the nail
    zh: 甲真菌病, 甲癣, 灰指甲, 灰趾甲, 甲真菌感染
    kind_of: mycosis
  seborrheic keratosis:
    en: seborrheic wart, senile wart, basal cell papilloma, seb k, SK, SEK
    zh: 脂溢性角化, 脂溢性角化病, 脂漏性角化, 老年疣, 老年斑, 基底细胞乳头瘤
  chalazion:
    en: chalazia, meibomian cyst, meibomian gland cyst, tarsal cyst
    zh: 霰粒肿, 睑板腺囊肿
  vitiligo:
    en: leukoderma
    zh: 白癜风, 白殿风, 白蚀
  shingles:
    en: herpes zoster, zoster, herpes zoster virus, HZ
    zh: 带状疱疹, 缠腰龙, 蛇缠腰, 蛇盘疮, 蛇串疮, 生蛇, 缠腰火丹
    kind_of: varicella zoster virus
  mycosis:
    en: fungal infection, fungal skin infection, fungal rash, fungus, skin fungus, dermatomycosis
    zh: 真菌病, 真菌感染, 皮肤真菌病, 霉菌感染, 霉菌病
  actinic keratosis:
    en: solar keratosis, senile keratosis, AK, ACK
    zh: 光化性角化, 光化性角化病, 日光性角化, 日光角化, 光线性角化, 老年性角化
  onycholysis:
    en: nail separation, nail detachment, nail lifting, detached nail
    zh: 甲剥离, 甲分离, 甲松离, 甲床分离, 甲脱离
  chickenpox:
    en: chicken pox, varicella, primary varicella
    zh: 水痘
    kind_of: varicella zoster virus
  dental calculus:
    en: tartar, calculus, dental tartar, calcified plaque, hardened plaque
    zh: 牙结石, 牙石
  warts:
    en: verruca, verrucae, viral wart
    zh: 疣, 瘊子, 病毒疣, 病毒性疣
    kind_of: viral infection
  stomatitis:
    en: oral mucositis, mouth inflammation
    zh: 口腔炎, 口炎, 口腔黏膜炎
  abscess:
    en: abcess
    zh: 脓肿, 脓疡
    kind_of: bacterial infection
  gingivitis:
    en: gum inflammation, gingival inflammation, inflamed gums, inflammation of the gums, early gum disease
    zh: 牙龈炎, 龈炎, 牙龈发炎
    kind_of: gum disease
  nail dystrophy:
    en: onychodystrophy, dystrophic nail, dystrophic toenail, toenail dystrophy, trachyonychia, twenty-nail dystrophy
    zh: 甲营养不良, 甲失养症

  # The rest of PAD-UFES-20's six
  basal cell carcinoma:
    en: BCC, basal cell cancer, basal cell skin cancer, basalioma, basal cell epithelioma, rodent ulcer
    zh: 基底细胞癌, 基底细胞上皮瘤, 基底癌
    kind_of: skin cancer
  squamous cell carcinoma:
    en: SCC, cSCC, squamous cell cancer, squamous cell skin cancer, squamous carcinoma, epidermoid carcinoma
    zh: 鳞状细胞癌, 鳞癌, 鳞状上皮癌
    kind_of: skin cancer
  melanoma:
    en: malignant melanoma, melanoma skin cancer, MEL
    zh: 黑色素瘤, 黑素瘤, 恶性黑色素瘤, 恶黑
    kind_of: skin cancer
  nevus:
    en: nevi, mole, melanocytic nevus, pigmented nevus, NEV
    zh: 痣, 色素痣, 黑痣, 黑色素痣, 黑素细胞痣, 色痣

  # Broad diagnoses
  dermatitis: {zh: "皮炎, 皮肤炎"}
  allergic reaction: {zh: "过敏反应, 皮肤过敏"}
  viral infection: {zh: 病毒感染}
  bacterial infection: {en: bacterial skin infection, zh: 细菌感染}
  gum disease: {zh: 牙龈病}
  skin cancer: {zh: 皮肤癌}
  varicella zoster virus: {en: "varicella zoster, VZV", zh: 水痘带状疱疹病毒, kind_of: viral infection}
  oral herpes: {en: "cold sore, fever blister, herpes labialis", zh: "唇疱疹, 口唇疱疹", kind_of: herpes}
  irritant contact dermatitis: {en: irritant dermatitis, zh: "刺激性接触性皮炎, 刺激性皮炎", kind_of: contact dermatitis}
