package io.linkshard.create.transfer.imports;

import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The headings that people and other shorteners give their columns, compared without case, spaces or punctuation. */
final class KnownHeadings {
    private static final Map<String, Meaning> MEANINGS = new HashMap<>();

    /** @param sure false for a heading that may well mean something else, and gives way to one that is sure */
    record Meaning(ImportField field, boolean sure) {}

    static {
        add(
                ImportField.URL,
                "long url, long link, destination, destination url, destination link, target, target url, original url,"
                        + " original link, full url, redirect url, redirect to, 长链接, 长链, 长网址, 原始链接, 原链接, 原网址, 原始网址,"
                        + " 目标链接, 目标网址, 目标地址, 目标url, 跳转链接, 跳转地址, 長連結, 長網址",
                "url, urls, link, links, hyperlink, href, website, web address, landing page, landing page url,"
                        + " 链接, 网址, 链接地址, 落地页, 連結, 網址");
        add(
                ImportField.CODE,
                "short code, custom code, slug, custom slug, back half, custom back half, 短码, 短链码, 自定义短码, 后缀, 自定义后缀, 短碼",
                "code, keyword, key, alias, custom alias, slashtag, 代码, 别名");
        add(ImportField.SHORT_URL, "short url, short link, shortened url, bitlink, 短链接, 短链, 短网址, 短連結, 短網址", "");
        add(ImportField.ALIASES, "custom link, custom links, custom bitlink, custom bitlinks, 自定义链接", "");
        add(ImportField.DOMAIN, "short domain, 域名", "");
        add(ImportField.TITLE, "link title, page title, link name, 标题, 標題", "name, 名称, 姓名");
        add(ImportField.GROUP, "group name, 分组, 分組", "folder");
        add(ImportField.TAGS, "tag, labels, 标签, 標籤", "");
        add(
                ImportField.EXTERNAL_ID,
                "外部id, 外部编号",
                "recipient, recipient id, customer id, contact id, subscriber id, member id, 收件人, 客户id, 客户编号, 会员号");
        add(
                ImportField.CREATED_AT,
                "created, date created, creation date, created on, created date, create time, 创建时间, 创建日期, 建立時間",
                "timestamp, date, 日期");
        add(
                ImportField.CLICKS,
                "total clicks, click count, visits, visits count, engagements, total engagements,"
                        + " 点击, 点击数, 点击量, 点击次数, 访问量, 访问次数, 點擊數",
                "hits, user clicks");
        add(ImportField.STATUS, "状态", "");
        add(ImportField.ENABLED, "启用, 是否启用", "active");
        add(ImportField.STARTS_AT, "valid since, valid from, 生效时间", "starts, start date, 开始时间");
        add(
                ImportField.EXPIRES_AT,
                "expires, expiry, expiry date, expiration, expiration date, expires on, valid until,"
                        + " 过期时间, 过期日期, 到期时间, 失效时间, 有效期, 有效期至",
                "");
        add(ImportField.FALLBACK_URL, "expired url, expiration url", "");
        add(ImportField.MAX_CLICKS, "max visits, click limit, 最大点击次数, 点击上限", "");
        add(ImportField.PASSWORD, "密码, 访问密码", "");
        ImportField.all().stream()
                .forEach(field -> MEANINGS.putIfAbsent(normalize(field.key()), new Meaning(field, true)));
    }

    /** Ways to reach a person, of which a list of recipients may have several. */
    private static final Set<String> CONTACTS = Set.of(
            "id",
            "userid",
            "email",
            "emailaddress",
            "phone",
            "phonenumber",
            "mobile",
            "mobilenumber",
            "手机号",
            "手机",
            "手机号码",
            "电话",
            "邮箱",
            "用户id");

    private KnownHeadings() {}

    static @Nullable Meaning of(String heading) {
        return heading.length() > 60 ? null : MEANINGS.get(normalize(heading));
    }

    static boolean isContact(String heading) {
        return CONTACTS.contains(normalize(heading));
    }

    /** How many of the row's cells are known headings. */
    static int known(SheetRow row) {
        return (int) row.cells().stream()
                .filter(cell -> cell.length() <= 60 && (of(cell) != null || isContact(cell)))
                .count();
    }

    /** Also drops a remark in brackets, as in "Created (UTC)". */
    static String normalize(String heading) {
        String text = Normalizer.normalize(heading, Normalizer.Form.NFKC).strip();
        return text.replaceFirst("(?<=.)\\([^,;\t|()]*\\)$", "")
                .replaceAll("[^\\p{L}\\p{N},;\t|]", "")
                .toLowerCase(Locale.ROOT);
    }

    private static void add(ImportField field, String sure, String unsure) {
        Stream.of(sure.split(", ")).forEach(name -> MEANINGS.put(normalize(name), new Meaning(field, true)));
        Stream.of(unsure.split(", "))
                .filter(name -> !name.isEmpty())
                .forEach(name -> MEANINGS.put(normalize(name), new Meaning(field, false)));
    }
}
