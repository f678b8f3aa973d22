package io.linkshard.create.transfer.imports;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** The table {@code import_job}, and the writes that must commit together with an import's counts. */
@Mapper
interface ImportMapper extends BaseMapper<ImportRow> {

    record StoredError(int sheetRow, String message, String encoded) {}

    @Update("UPDATE import_batch SET results = #{results} WHERE import_id = #{id} AND first_row = #{firstRow}")
    void setResults(long id, int firstRow, byte[] results);

    @Insert("""
        <script>
        INSERT IGNORE INTO import_error (import_id, sheet_row, message, encoded_message) VALUES
        <foreach collection="errors" item="e" separator=",">(#{id}, #{e.sheetRow}, #{e.message}, #{e.encoded})</foreach>
        </script>""")
    void insertErrors(long id, List<StoredError> errors);
}
